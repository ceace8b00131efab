#include "compiler/support/minimum_cut.hpp"

#include <boost/graph/boykov_kolmogorov_max_flow.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <numeric>

#include "compiler/support/buckets.hpp"
#include "compiler/support/parallel.hpp"

namespace warren {

// Boykov and Kolmogorov's maximum flow (2004), from Boost.
std::vector<bool> minimumCut(uint32_t vertices, std::span<const CutEdge> edges) {
  using Graph =
      boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, boost::no_property,
                                         boost::no_property, uint32_t, uint32_t>;
  using Arc = Graph::edge_descriptor;
  using Ends = std::pair<uint32_t, uint32_t>;

  // Whole-number capacities keep the flow exact.
  double total = 0;
  for (const CutEdge& edge : edges) total += edge.weight;
  // Arcs are laid out by their first ends, so only each vertex's own few need sorting.
  using Reach = std::pair<uint32_t, float>;  // This is a far end and a weight.
  Buckets<Reach> arcs(vertices, [&](auto add) {
    for (const auto [a, b, weight, isDirected] : edges) {
      add(a, {b, weight});
      add(b, {a, isDirected ? 0 : weight});
    }
  });
  parallelFor(vertices, [&](uint32_t from) { std::ranges::sort(arcs[from], {}, &Reach::first); });
  std::vector<Ends> ends;
  std::vector<int64_t> capacities;
  for (uint32_t from = 0; from < vertices; ++from) {
    for (const auto& [to, weight] : arcs[from]) {
      if (ends.empty() || ends.back() != Ends(from, to)) {
        ends.emplace_back(from, to);
        capacities.push_back(0);
      }
      capacities.back() += 1 + (total > 0 ? int64_t(weight / total * 0x1p60) : 0);
    }
  }
  const Graph graph(boost::edges_are_sorted, ends.begin(), ends.end(), vertices);
  // Arcs are sorted, so those that end at a vertex come in the order of their reverses.
  std::vector<uint32_t> nextFrom(vertices + 1);
  for (const auto& [from, to] : ends) ++nextFrom[from + 1];
  std::partial_sum(nextFrom.begin(), nextFrom.end(), nextFrom.begin());
  std::vector<Arc> reverses;
  reverses.reserve(ends.size());
  for (const auto& [from, to] : ends) reverses.emplace_back(to, nextFrom[to]++);

  std::vector<int64_t> residuals(ends.size());
  std::vector<boost::default_color_type> colours(vertices);
  auto byArc = [&](auto& values) {
    return boost::make_iterator_property_map(values.begin(), get(boost::edge_index, graph));
  };
  boost::boykov_kolmogorov_max_flow(graph, byArc(capacities), byArc(residuals), byArc(reverses),
                                    colours.data(), get(boost::vertex_index, graph), kCutSource,
                                    kCutSink);
  std::vector<bool> onSourceSide(vertices);
  for (uint32_t vertex = 0; vertex < vertices; ++vertex)
    onSourceSide[vertex] = colours[vertex] == boost::black_color;
  return onSourceSide;
}

}  // namespace warren
