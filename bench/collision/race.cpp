#include "bench/collision/race.hpp"

namespace warren::bench {
namespace {

double agreement(const Workload& workload, std::span<const float> ours,
                 std::span<const float> theirs) {
  size_t agreeing = 0;
  for (size_t i = 0; i < ours.size(); ++i) {
    const auto [from, to] = workload.segments[i];
    agreeing +=
        std::abs(std::min(ours[i], 1.0F) - std::min(theirs[i], 1.0F)) * distance(from, to) <= 0.01F;
  }
  return double(agreeing) / double(ours.size());
}

}  // namespace

std::vector<Standing> race(std::span<const std::unique_ptr<Contender>> contenders,
                           const Workload& workload, int rounds) {
  std::vector<Standing> standings;
  std::vector<float> answers(workload.segments.size());
  std::vector<float> reference;
  for (const auto& contender : contenders) {
    if (!contender->answer(workload.query, workload.segments, answers)) continue;
    if (standings.empty()) reference = answers;
    standings.push_back({contender.get(), agreement(workload, reference, answers), 0, 0});
  }

  std::vector<std::vector<double>> seconds(standings.size());
  std::vector<std::vector<double>> ratios(standings.size());
  for (int round = 0; round < rounds; ++round)
    for (size_t i = 0; i < standings.size(); ++i) {
      // Each refills the caches that the one before it has emptied.
      standings[i].contender->answer(
          workload.query, std::span(workload.segments).last(answers.size() / 4), answers);
      seconds[i].push_back(secondsFor(
          [&] { standings[i].contender->answer(workload.query, workload.segments, answers); }));
      ratios[i].push_back(seconds[i].back() / seconds[0].back());
    }
  for (size_t i = 0; i < standings.size(); ++i) {
    standings[i].perSecond = double(answers.size()) / median(seconds[i]);
    standings[i].ratio = median(ratios[i]);
  }
  return standings;
}

}  // namespace warren::bench
