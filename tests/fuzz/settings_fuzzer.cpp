// Any bytes give either settings within their ranges, or an InputError in valid UTF-8.
#include <cstdlib>

#include "compiler/config/config.hpp"
#include "compiler/support/input_error.hpp"
#include "compiler/support/text.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace warren;
  try {
    const Config config = parseConfig({reinterpret_cast<const char*>(data), size});
    const CompileSettings& compile = config.compile;
    const bool isUsable = ImportSettings::kScaleRange.contains(config.import.scale) &&
                          CompileSettings::kGapRange.contains(compile.gap) &&
                          CompileSettings::kCellBudgetRange.contains(compile.cellBudget) &&
                          CompileSettings::kEffortRange.contains(compile.visibilityEffort) &&
                          isFinite(compile.origin) &&
                          std::ranges::all_of(compile.seeds, isFinite<double>);
    if (!isUsable) std::abort();
  } catch (const InputError& error) {
    if (validUtf8(error.what()) != error.what()) std::abort();
  }
  return 0;
}
