#include "compiler/stages/air/seed_guess.hpp"

#include <map>

namespace warren {

std::optional<AirProbe> guessSeed(std::span<const AirProbe> probes,
                                  Callback<uint32_t(const AirProbe&)> airOf) {
  // Play is taken to be indoors if this share of the probes in the main region are.
  constexpr double kIndoorShare = 0.125;
  std::map<uint32_t, std::vector<AirProbe>> byRegion;
  for (const AirProbe& probe : probes)
    if (const uint32_t region = airOf(probe); region != kNone && probe.drawn() > probe.backs)
      byRegion[region].push_back(probe);
  if (byRegion.empty()) return {};

  auto countOf = [](const auto& entry) { return entry.second.size(); };
  std::vector<AirProbe>& main = std::ranges::max_element(byRegion, {}, countOf)->second;
  const auto indoors = double(std::ranges::count_if(main, &AirProbe::seemsIndoors));
  const bool isPlayIndoors = indoors >= kIndoorShare * double(main.size());
  // Outdoors, the most sheltered of all is some cranny, so the narrowest quarter is passed over.
  std::ranges::stable_sort(main, {}, &AirProbe::medianDistance);
  const auto candidates = std::span(main).subspan(isPlayIndoors ? 0 : main.size() / 4);
  return std::ranges::max(candidates, {}, [&](const AirProbe& probe) {
    const double shelter =
        isPlayIndoors ? double(probe.seemsIndoors()) : probe.drawn() - probe.backs;
    return std::pair(shelter, probe.medianDistance);
  });
}

}  // namespace warren
