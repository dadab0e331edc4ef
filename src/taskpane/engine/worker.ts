import { expose } from "comlink";
import { Dataset } from "./dataset";

expose(new Dataset());
