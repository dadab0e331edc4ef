// Excel may call a function as soon as this script has run, so the functions associate here, at the top level.
import "../functions/functions";
