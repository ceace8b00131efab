// The script of a worker that has the decoders too.
import { loadDecoders } from "../decoders.js";
import { serve } from "./serve.js";

serve(loadDecoders);
