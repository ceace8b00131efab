// What the tool tells a person.
#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "warren/compiler/import.hpp"
#include "warren/compiler/report.hpp"

namespace warren {

/// Writes one line to standard error.
void tell(std::string_view line);

/// Prints the first few diagnostics of each code that has this severity. Given the settings that a
/// .map was read with, it also says where each lies in the map.
void tellDiagnostics(std::span<const Diagnostic> diagnostics, Severity severity,
                     const ImportSettings* map);

/// Prints a report's notes and warnings in that way, and its first few leaks.
void tellFindings(const Report& report, const ImportSettings* map);

/// Shows stages on standard error once a compile has lasted a moment: as a bar on a terminal, and
/// as a line a second in a log.
class ProgressDisplay {
 public:
  ProgressDisplay();
  ProgressDisplay(const ProgressDisplay&) = delete;
  ProgressDisplay& operator=(const ProgressDisplay&) = delete;
  ~ProgressDisplay();

  void show(std::string_view stage, double done);

 private:
  bool isTerminal_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  double quietUntil_ = 0.25;  ///< In seconds from the start.
  std::string stage_;
  int percent_ = 0;
};

}  // namespace warren
