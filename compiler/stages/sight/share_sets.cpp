#include "compiler/stages/sight/share_sets.hpp"

#include <bit>

#include "compiler/support/disjoint_sets.hpp"
#include "compiler/support/parallel.hpp"

namespace warren {
namespace {

struct Neighbours {
  double harm;  // the chunks that joining them adds, times the weight of who would list them
  uint32_t first, second;

  auto operator<=>(const Neighbours&) const = default;
};

size_t storedWords(const ChunkSet& set) { return set.size() - size_t(std::ranges::count(set, 0U)); }

double countMissing(const ChunkSet& set, const ChunkSet& other) {
  size_t count = 0;
  for (size_t word = 0; word < set.size(); ++word)
    count += size_t(std::popcount(other[word] & ~set[word]));
  return double(count);
}

std::vector<Neighbours> listNeighbours(const std::vector<ChunkSet>& sets, const Cells& cells,
                                       std::span<const double> weights, DisjointSets& groups) {
  std::vector<Neighbours> pairs;
  for (const Cells::Portal& portal : cells.portals) {
    const uint32_t front = groups.find(portal.front);
    const uint32_t back = groups.find(portal.back);
    if (front != back && !sets[front].empty() && !sets[back].empty())
      pairs.push_back({0, std::min(front, back), std::max(front, back)});
  }
  std::ranges::sort(pairs);
  pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
  parallelFor(pairs.size(), [&](uint32_t index) {
    auto& [harm, first, second] = pairs[index];
    harm = countMissing(sets[first], sets[second]) * weights[first] +
           countMissing(sets[second], sets[first]) * weights[second];
  });
  std::ranges::sort(pairs);
  return pairs;
}

}  // namespace

std::vector<uint32_t> shareSets(std::vector<ChunkSet>& sets, const Cells& cells, size_t mostWords) {
  size_t words = 0;
  for (const ChunkSet& set : sets) words += storedWords(set);
  std::vector<double> weights;
  weights.reserve(cells.cells.size());
  // By width, since by volume the empty sky would outweigh every room.
  for (const Cells::Cell& cell : cells.cells)
    weights.push_back(std::cbrt(std::max(cell.volume, 0.0)));

  DisjointSets groups(sets.size());
  while (words > mostWords) {
    std::vector<Neighbours> pairs = listNeighbours(sets, cells, weights, groups);
    if (pairs.empty()) break;
    // Each round takes only the best pairs, and each set once, since joining changes the harms.
    pairs.resize(pairs.size() / 4 + 1);
    std::vector<bool> isJoined(sets.size());
    for (const auto& [harm, first, second] : pairs) {
      if (words <= mostWords || isJoined[first] || isJoined[second]) continue;
      isJoined[first] = isJoined[second] = true;
      words -= storedWords(sets[first]) + storedWords(sets[second]);
      std::ranges::transform(sets[first], sets[second], sets[first].begin(), std::bit_or());
      words += storedWords(sets[first]);
      weights[first] += weights[second];
      groups.join(first, second);
    }
  }
  std::vector<uint32_t> owners(sets.size());
  for (uint32_t cell = 0; cell < owners.size(); ++cell) owners[cell] = groups.find(cell);
  return owners;
}

}  // namespace warren
