import { expose } from "comlink";
import { answer } from "./engine/answer";

expose(answer);
