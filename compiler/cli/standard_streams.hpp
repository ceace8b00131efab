#pragma once

namespace warren {

/// Makes the standard streams carry UTF-8 as it is, with LF for a line's end, on every system.
void prepareStandardStreams();

}  // namespace warren
