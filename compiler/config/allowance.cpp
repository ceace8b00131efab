#include "compiler/config/allowance.hpp"

#include <algorithm>

#include "compiler/support/input_error.hpp"
#include "compiler/support/text.hpp"

namespace warren {
namespace {

DiagnosticCode codeNamed(std::string_view name) {
  std::vector<std::string_view> names;
  for (const DiagnosticInfo& info : kDiagnostics) {
    if (info.name == name) return info.code;
    names.push_back(info.name);
  }
  throw InputError(R"("{}" is no code of a diagnostic; did you mean "{}"?)", name,
                   nearestWord(name, names));
}

bool accepts(const Allowance& allowance, const Diagnostic& diagnostic) {
  if (allowance.code != diagnostic.code) return false;
  return !allowance.object || matchesPattern(*allowance.object, diagnostic.object.value_or(""));
}

}  // namespace

Allowance parseAllowance(std::string_view text) {
  // Only the first colon divides the two, since an object may be named func_door:gate.
  const size_t colon = text.find(':');
  Allowance allowance{codeNamed(text.substr(0, colon))};
  if (colon != std::string_view::npos) allowance.object = text.substr(colon + 1);
  return allowance;
}

std::vector<Diagnostic> takeAllowed(std::vector<Diagnostic>& diagnostics,
                                    std::span<const Allowance> allowances) {
  auto isAllowed = [&](const Diagnostic& diagnostic) {
    return std::ranges::any_of(
        allowances, [&](const Allowance& allowance) { return accepts(allowance, diagnostic); });
  };
  std::vector<Diagnostic> allowed;
  std::ranges::copy_if(diagnostics, back_inserter(allowed), isAllowed);
  std::erase_if(diagnostics, isAllowed);
  return allowed;
}

}  // namespace warren
