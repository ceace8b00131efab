#include "formats/validate.hpp"

#include <algorithm>

namespace warren::format {
namespace {

using std::ranges::all_of;

bool allBelow(View<uint32_t> indices, size_t limit) {
  uint32_t greatest = 0;
  for (uint32_t index : indices) greatest = std::max(greatest, index);
  return indices.empty() || greatest < limit;
}

bool fits(Slice part, size_t size) { return uint64_t{part.first} + part.count <= size; }

bool isNoneOrBelow(uint32_t index, size_t limit) { return index == kNone || index < limit; }

// Both trees are stored breadth first. Checking that rules out cycles and shared nodes, and gives
// the depth, in one pass with no memory.
template <class Node, class LeafCheck>
bool isTree(View<Node> nodes, uint32_t maxDepth, LeafCheck isValidLeaf) {
  size_t next = 1;
  size_t levelEnd = 1;
  uint32_t depth = 1;
  for (size_t index = 0; index < nodes.size(); ++index) {
    if (index == levelEnd) {
      levelEnd = next;
      ++depth;
    }
    if (index >= next || depth > maxDepth) return false;
    for (auto child : nodes[index].children)
      if ((child & Node::kLeaf) != 0 ? !isValidLeaf(child) : child != next++) return false;
  }
  return nodes.empty() || next == nodes.size();
}

bool hasValidMesh(const Sections& level) {
  const size_t slots = level.corners.size();
  const View<uint32_t> indices(reinterpret_cast<const uint32_t*>(level.corners.data()), 3 * slots);
  return (level.triangleCount.empty() || slots == 0) && level.slotTriangles.size() == slots &&
         level.triangleSlots.size() == slots && allBelow(indices, level.vertices.size()) &&
         allBelow(level.slotTriangles, slots) && allBelow(level.triangleSlots, slots);
}

bool hasValidTriangles(const Sections& level) {
  const size_t triangles = triangleCount(level);
  auto isBitArray = [&](View<uint32_t> words) {
    return words.empty() || words.size() == wordsFor(triangles);
  };
  return triangles < 1U << PacketTriangle::kIndexBits &&
         (level.uvs.empty() || level.uvs.size() == triangles) && isBitArray(level.detailBits) &&
         isBitArray(level.propBits) && isBitArray(level.flippedPropBits) &&
         (level.propBoxes.empty() || (!level.propBits.empty() && !level.detailBits.empty()));
}

bool hasValidSurfaces(const Sections& level) {
  return !level.surfaces.empty() && level.surfaces[0].firstTriangle == 0 &&
         std::ranges::is_sorted(level.surfaces, {}, &Surface::firstTriangle) &&
         all_of(level.surfaces, [&](const Surface& surface) {
           return surface.object < level.objectNames.size() &&
                  surface.material < level.materialNames.size() &&
                  isNoneOrBelow(surface.door, level.doorNames.size()) &&
                  isNoneOrBelow(partOf(surface), level.parts.size());
         });
}

bool hasValidNames(const Sections& level) {
  auto isText = [&](Slice part) {
    const uint64_t end = uint64_t{part.first} + part.count;
    return end < level.text.size() && level.text[end] == '\0';
  };
  auto areProperties = [&](Slice part) { return fits(part, level.properties.size()); };
  return all_of(level.objectProperties, areProperties) &&
         all_of(level.materialProperties, areProperties) && all_of(level.objectNames, isText) &&
         all_of(level.materialNames, isText) && all_of(level.doorNames, isText) &&
         all_of(level.properties, isText, &Property::key) &&
         all_of(level.properties, isText, &Property::value) &&
         all_of(level.markers, [&](const Marker& marker) {
           return isText(marker.name) && areProperties(marker.properties);
         });
}

bool hasValidTree(const Sections& level) {
  auto isLeaf = [&](uint32_t child) {
    return child == TreeNode::kSolid || (child & TreeNode::kCellMask) < level.cells.size();
  };
  const uint32_t root = level.info[0].treeRoot;
  return (level.nodes.empty() ? (root & TreeNode::kLeaf) != 0 && isLeaf(root) : root == 0) &&
         all_of(level.nodes, [&](const TreeNode& n) { return n.plane < level.planes.size(); }) &&
         isTree(level.nodes, kMaxTreeDepth, isLeaf);
}

// The cells' lists follow each other. Were they to overlap, a small file could cost much work.
bool hasValidCells(const Sections& level) {
  uint64_t portals = 0;
  uint64_t groups = 0;
  for (const Cell& cell : level.cells) {
    if (cell.portals.first != portals || cell.groups.first != groups) return false;
    portals += cell.portals.count;
    groups += cell.groups.count;
  }
  const size_t listed = lacksGroups(level) ? level.cellClusters.size() : level.cellGroups.size();
  auto areRunsOf = [](View<Box> runs, size_t entries) {
    return runs.empty() || runs.size() == ListRuns::allIn(entries);
  };
  return areRunsOf(level.oneWayPortalRuns, level.oneWayPortals.size()) &&
         areRunsOf(level.cellPortalRuns, level.cellPortals.size()) &&
         areRunsOf(level.cellGroupRuns, lacksGroups(level) ? 0 : level.cellGroups.size()) &&
         portals <= level.cellPortals.size() && groups <= listed &&
         fits(level.info[0].looseGroups, listed) &&
         allBelow(level.cellPortals, level.portals.size());
}

bool hasValidPortals(const Sections& level) {
  auto isValid = [&](const Portal& portal) {
    return allBelow(portal.cells, level.cells.size()) &&
           isNoneOrBelow(portal.door, level.doorNames.size()) && portal.corners.count >= 3 &&
           portal.corners.count <= kMaxPortalCorners &&
           fits(portal.corners, level.portalCorners.size());
  };
  auto backCellOf = [](const Portal& portal) { return portal.cells[1]; };
  return level.info[0].doorPortals <= level.portals.size() && all_of(level.portals, isValid) &&
         all_of(level.oneWayPortals, isValid) &&
         std::ranges::is_sorted(level.oneWayPortals, {}, backCellOf);
}

bool hasValidClusters(const Sections& level) {
  return !level.clusters.empty() && level.clusters.back().firstSlot <= level.corners.size() &&
         std::ranges::is_sorted(level.clusters, {}, &Cluster::firstSlot) &&
         all_of(level.clusters,
                [&](const Cluster& c) { return c.surface < level.surfaces.size(); }) &&
         allBelow(level.cellClusters, clusterCount(level));
}

bool hasValidGroups(const Sections& level) {
  if (lacksGroups(level)) return true;
  uint64_t clusters = 0;
  for (const Group& group : level.groups) {
    if (group.firstCluster != clusters || group.clusterCount - 1 >= Group::kMostClusters ||
        !fits({group.firstQuad, (group.clusterCount + 3) / 4}, level.quads.size()) ||
        group.surface >= level.surfaces.size())
      return false;
    clusters += group.clusterCount;
  }
  return clusters == clusterCount(level) && all_of(level.cellGroups, [&](const CellGroup& entry) {
           return entry.group() < level.groups.size();
         });
}

bool isValidDensePvs(const Sections& level) {
  const uint64_t cells = level.cells.size();
  const size_t maskWords = pvsMaskWords(level);
  if (level.pvsCellWords.size() != cells * wordsFor(cells) ||
      level.pvsMasks.size() != cells * maskWords)
    return false;
  for (size_t cell = 0; cell < cells; ++cell) {
    uint64_t end = level.cells[cell].firstPvsWord;
    for (uint32_t mask : level.pvsMasks.subspan(cell * maskWords, maskWords))
      end += uint32_t(std::popcount(mask));
    if (end > level.pvsClusterWords.size()) return false;
  }
  return true;
}

// The rows' blocks follow each other, as the cells' lists do.
bool hasValidPvs(const Sections& level) {
  if (hasDensePvs(level)) return isValidDensePvs(level);
  uint64_t blocks = 0;
  auto isNextSet = [&](Slice set, View<uint32_t> words) {
    if (set.first != blocks || !fits(set, level.pvsBlocks.size())) return false;
    blocks += set.count;
    return all_of(slice(level.pvsBlocks, set), [&](const BitBlock& block) {
      return fits({block.firstWord, uint32_t(std::popcount(block.mask))}, words.size());
    });
  };
  return (level.pvsRows.empty() || level.pvsRows.size() == level.cells.size()) &&
         all_of(level.pvsRows, [&](const PvsRow& row) {
           return isNextSet(row.cells, level.pvsCellWords) &&
                  isNextSet(row.clusters, level.pvsClusterWords);
         });
}

bool hasValidAntiportals(const Sections& level) {
  const View<BoxNode> nodes = level.antiportalBoxes;
  for (size_t index = 0; index < nodes.size(); ++index) {
    const bool hasChildren =
        index + 2 < nodes.size() && nodes[index + 1].descendants < nodes.size() - (index + 2);
    if (nodes[index].item == kNone ? !hasChildren : nodes[index].item >= level.antiportals.size())
      return false;
  }
  return nodes.empty() == level.antiportals.empty() &&
         all_of(level.antiportals, [&](const Antiportal& antiportal) {
           return antiportal.corners.count - 1 < Antiportal::kMostCorners &&
                  fits(antiportal.corners, level.antiportalCorners.size());
         });
}

bool isValidBvh(const Sections& level, View<BvhNode> nodes) {
  return isTree(nodes, kMaxBvhDepth, [&](uint64_t child) {
    const Packet packet = Packet::fromChild(child);
    if (std::max(packet.triangles, packet.vertices) > Packet::kCapacity ||
        uint64_t{packet.firstWord} + packet.size() + Packet::kPaddingWords >
            level.packetWords.size())
      return false;
    bool isValid = true;
    for (size_t lane = 0; lane < packet.triangles; ++lane) {
      const auto triangle = PacketTriangle::in(&level.packetWords[packet.firstWord], packet, lane);
      isValid &= triangle.number() < triangleCount(level);
      isValid &= triangle.surface() < level.surfaces.size();
    }
    return isValid;
  });
}

// The parts' trees and lists follow each other, as the cells' lists do.
bool hasValidParts(const Sections& level) {
  uint64_t nodes = 0;
  uint64_t surfaces = 0;
  for (const Part& part : level.parts) {
    if (part.object >= level.objectNames.size() || !fits(part.ranges, level.partRanges.size()) ||
        part.surfaces.first != surfaces || part.nodes.first != nodes ||
        !fits(part.nodes, level.partNodes.size()) ||
        !isValidBvh(level, slice(level.partNodes, part.nodes)))
      return false;
    nodes += part.nodes.count;
    surfaces += part.surfaces.count;
  }
  auto isInMesh = [&](const DrawRange& range) {
    return fits({range.first, range.count}, level.corners.size()) &&
           range.material < level.materialNames.size();
  };
  auto isOfDoorPortal = [&](const BoxNode& node) {
    return node.item == kNone ||
           (node.item < level.portals.size() && level.portals[node.item].door != kNone);
  };
  return (level.parts.empty() || level.parts.size() >= level.doorNames.size()) &&
         surfaces <= level.partSurfaces.size() &&
         allBelow(level.partSurfaces, level.surfaces.size()) &&
         all_of(level.partRanges, isInMesh) && all_of(level.looseDoorBoxes, isOfDoorPortal);
}

// The volumes' trees follow each other, as the cells' lists do.
bool hasValidVolumes(const Sections& level) {
  uint64_t boxes = 0;
  for (const Volume& volume : level.volumes) {
    if (volume.object >= level.objectNames.size() || volume.facetBoxes.first != boxes ||
        volume.facetBoxes.count == 0 || !fits(volume.sides, level.volumeSides.size()))
      return false;
    boxes += volume.facetBoxes.count;
  }
  return boxes <= level.facetBoxes.size() && all_of(level.facetBoxes, [&](const BoxNode& node) {
           return isNoneOrBelow(node.item, level.facets.size());
         });
}

bool hasValidVolumeGrid(const Sections& level) {
  if (level.volumeGrid.empty()) return true;
  const auto [x, y, z] = level.volumeGrid[0].size;
  return !level.cubes.empty() && std::max({x, y, z}) <= VolumeGrid::kMostAcross &&
         uint64_t{x} * y * z == level.cubes.size() &&
         all_of(level.cubes, [&](Slice cube) { return fits(cube, level.cubeVolumes.size()); }) &&
         allBelow(level.cubeVolumes, level.volumes.size());
}

}  // namespace

const char* firstInvalidPart(const Sections& sections) {
  if (sections.info.size() != 1) return "summary";
  if (!hasValidMesh(sections) || !hasValidTriangles(sections)) return "mesh";
  if (!hasValidSurfaces(sections)) return "surfaces";
  if (!hasValidNames(sections)) return "names";
  if (!hasValidTree(sections)) return "tree";
  if (!hasValidCells(sections)) return "cells";
  if (!hasValidPortals(sections)) return "portals";
  if (!hasValidClusters(sections) || !hasValidGroups(sections)) return "clusters";
  if (!hasValidPvs(sections)) return "visibility";
  if (!hasValidAntiportals(sections)) return "antiportals";
  if (!isValidBvh(sections, sections.bvhNodes)) return "collision tree";
  if (!hasValidVolumes(sections) || !hasValidVolumeGrid(sections)) return "volumes";
  if (!hasValidParts(sections)) return "parts";
  return nullptr;
}

}  // namespace warren::format
