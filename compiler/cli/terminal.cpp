#include "compiler/cli/terminal.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <cstdio>
#include <map>

#include "compiler/export/map_files.hpp"
#include "compiler/support/text.hpp"

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace warren {
namespace {

constexpr size_t kMostOfAKind = 5;

std::string spelled(Vec3d point, const ImportSettings* map) {
  // Coordinates are rounded first, so that none is printed as -0.000.
  auto rounded = [](double metres) { return std::round(metres * 1000) / 1000 + 0; };
  std::string text =
      fmt::format("({:.3f}, {:.3f}, {:.3f})", rounded(point.x), rounded(point.y), rounded(point.z));
  if (!map) return text;
  const auto [x, y, z] = pointInMap(point, *map);
  return fmt::format("{}, or {} {} {} in the map", text, std::llround(x), std::llround(y),
                     std::llround(z));
}

void tellHoles(std::span<const Leak> leaks, const ImportSettings* map) {
  for (size_t index = 0; index < std::min(leaks.size(), kMostOfAKind); ++index) {
    const Leak& leak = leaks[index];
    const auto named = std::span(leak.objects).first(std::min(leak.objects.size(), kMostOfAKind));
    tell(fmt::format("leak: a hole of {:.3g} m2 at {}{}{}", leak.area, spelled(leak.position, map),
                     named.empty() ? "" : ", beside ", fmt::join(named, ", ")));
  }
  if (leaks.size() > kMostOfAKind)
    tell(fmt::format("leak: {} smaller holes, which --report lists", leaks.size() - kMostOfAKind));
}

}  // namespace

void tell(std::string_view line) { std::fputs((printable(line) + '\n').c_str(), stderr); }

void tellDiagnostics(std::span<const Diagnostic> diagnostics, Severity severity,
                     const ImportSettings* map) {
  constexpr std::array kLabels = {"note", "warning", "error"};
  const std::string_view label = kLabels[size_t(severity)];
  std::map<std::string_view, size_t> counts;
  for (const Diagnostic& found : diagnostics) {
    if (found.severity() != severity || ++counts[found.codeName()] > kMostOfAKind) continue;
    tell(fmt::format("{}: {}{}{} [{}]", label, found.object ? *found.object + ": " : "",
                     found.message, found.position ? ", at " + spelled(*found.position, map) : "",
                     found.codeName()));
  }
  for (const auto& [code, count] : counts)
    if (count > kMostOfAKind)
      tell(fmt::format("{}: {} more, which --report lists{} [{}]", label, count - kMostOfAKind,
                       severity == Severity::Error ? " once they are allowed" : "", code));
}

void tellFindings(const Report& report, const ImportSettings* map) {
  tellDiagnostics(report.diagnostics, Severity::Note, map);
  tellDiagnostics(report.diagnostics, Severity::Warning, map);
  if (!report.isOpenToSky) tellHoles(report.leaks, map);
}

ProgressDisplay::ProgressDisplay() : isTerminal_(isatty(fileno(stderr)) != 0) {}

ProgressDisplay::~ProgressDisplay() {
  // Spaces wipe the bar, since a Windows console may know no escape sequences.
  if (isTerminal_ && !stage_.empty()) std::fputs(fmt::format("\r{:60}\r", "").c_str(), stderr);
}

void ProgressDisplay::show(std::string_view stage, double done) {
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
  const int percent = int(done * 100);
  if (elapsed.count() < quietUntil_ || (stage == stage_ && percent == percent_)) return;
  if (!isTerminal_) quietUntil_ = elapsed.count() + 1;
  stage_ = stage;
  percent_ = percent;
  const std::string status =
      fmt::format("{:5.1f} s  {:<10} {:3}%", elapsed.count(), stage, percent);
  if (!isTerminal_) return tell(status);
  std::fputs(fmt::format("\r{} [{:<25}]", status, std::string(percent / 4, '#')).c_str(), stderr);
}

}  // namespace warren
