/** Runs before the rest of the page is parsed, so that Python starts while the learner reads. */

import { python } from "./python/client";

python.launch();
