// The page of `querent run --web`: the questions of one run.

import { request } from "./api.js";
import { byId, fill } from "./dom.js";
import { teach } from "./teach.js";

const rules = async () => (await request("rules")).json();
fill(byId("screen"), teach({ path: "", rules, edit: null, finishText: "Finish", leave: null }, new AbortController().signal));
