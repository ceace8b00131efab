// The script of a worker for files that are not compressed.
import { serve } from "./serve.js";

serve();
