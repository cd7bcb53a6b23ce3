// PI WEB loads only a plugin of its own API version, so each version has an entry.
import { activate } from "./action.js";

export default { apiVersion: 4, name: "earmark", activate };
