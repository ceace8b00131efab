#include "compiler/support/minimum_cut.hpp"

#include <boost/graph/boykov_kolmogorov_max_flow.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <numeric>
#include <optional>

#include "compiler/support/buckets.hpp"
#include "compiler/support/parallel.hpp"

namespace warren {
namespace {

/// The arcs of a flow network, sorted by their two ends. Each has its reverse among them.
struct FlowArcs {
  using Ends = std::pair<uint32_t, uint32_t>;

  /// Returns the index of the arc between two vertices, which must be there.
  uint32_t find(uint32_t from, uint32_t to) const {
    const auto arc = std::lower_bound(ends.begin() + firsts[from], ends.begin() + firsts[from + 1],
                                      Ends(from, to));
    return uint32_t(arc - ends.begin());
  }

  std::vector<uint32_t>
      firsts;  ///< Each vertex's arcs begin here, and one more entry ends the last's.
  std::vector<Ends> ends;
  std::vector<int64_t> capacities;  ///< Whole numbers keep the flow exact.
};

/// Makes an arc each way of each edge, and joins those that have the same ends.
FlowArcs arcsOf(uint32_t vertices, std::span<const CutEdge> edges) {
  double total = 0;
  for (const CutEdge& edge : edges) total += edge.weight;
  // Arcs are laid out by their first ends, so only each vertex's own few need sorting.
  using Reach = std::pair<uint32_t, float>;  // This is a far end and a weight.
  Buckets<Reach> reaches(vertices, [&](auto add) {
    for (const auto [a, b, weight, isDirected] : edges) {
      add(a, {b, weight});
      add(b, {a, isDirected ? 0 : weight});
    }
  });
  FlowArcs arcs;
  arcs.firsts.resize(vertices + 1);
  parallelFor(vertices, [&](uint32_t from) {
    const std::span<Reach> own = reaches[from];
    std::ranges::sort(own, {}, &Reach::first);
    for (size_t index = 0; index < own.size(); ++index)
      if (index == 0 || own[index].first != own[index - 1].first) ++arcs.firsts[from + 1];
  });
  std::partial_sum(arcs.firsts.begin(), arcs.firsts.end(), arcs.firsts.begin());
  runSideBySide([&] { arcs.ends.resize(arcs.firsts.back()); },
                [&] { arcs.capacities.resize(arcs.firsts.back()); });
  parallelFor(vertices, [&](uint32_t from) {
    uint32_t end = arcs.firsts[from];
    for (const auto& [to, weight] : reaches[from]) {
      if (end == arcs.firsts[from] || arcs.ends[end - 1].second != to)
        arcs.ends[end++] = {from, to};
      arcs.capacities[end - 1] += 1 + (total > 0 ? int64_t(weight / total * 0x1p60) : 0);
    }
  });
  return arcs;
}

}  // namespace

// Boykov and Kolmogorov's maximum flow (2004), from Boost.
std::vector<bool> minimumCut(uint32_t vertices, std::span<const CutEdge> edges) {
  using Graph =
      boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, boost::no_property,
                                         boost::no_property, uint32_t, uint32_t>;
  using Arc = Graph::edge_descriptor;

  FlowArcs arcs = arcsOf(vertices, edges);
  const auto count = uint32_t(arcs.ends.size());
  std::optional<Graph> graph;
  std::vector<int64_t> residuals;
  std::vector<Arc> reverses;
  runSideBySide(
      [&] {
        graph.emplace(boost::edges_are_sorted, arcs.ends.begin(), arcs.ends.end(), vertices, count);
        residuals.resize(count);
      },
      [&] {
        reverses.resize(count);
        parallelFor(count, [&](uint32_t arc) {
          const auto [from, to] = arcs.ends[arc];
          reverses[arc] = Arc(to, arcs.find(to, from));
        });
      });

  std::vector<boost::default_color_type> colours(vertices);
  auto byArc = [&](auto& values) {
    return boost::make_iterator_property_map(values.begin(), get(boost::edge_index, *graph));
  };
  boost::boykov_kolmogorov_max_flow(*graph, byArc(arcs.capacities), byArc(residuals),
                                    byArc(reverses), colours.data(),
                                    get(boost::vertex_index, *graph), kCutSource, kCutSink);
  std::vector<bool> onSourceSide(vertices);
  for (uint32_t vertex = 0; vertex < vertices; ++vertex)
    onSourceSide[vertex] = colours[vertex] == boost::black_color;
  return onSourceSide;
}

}  // namespace warren
