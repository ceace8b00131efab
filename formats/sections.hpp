// The sections of a level: the one list from which both reading and writing follow.
#pragma once

#include <span>
#include <string_view>

#include "formats/records.hpp"

namespace warren::format {

/// `Array` is a view when reading and a container when writing.
template <template <class> class Array>
struct SectionsOf {
  Array<Info> info;
  Array<uint32_t> triangleCount;  // only if the next four are left out
  Array<Float3> vertices;
  Array<Corners> corners;  // by slot, a triangle's place in the draw order
  Array<uint32_t> slotTriangles;
  Array<uint32_t> triangleSlots;
  Array<Surface> surfaces;
  Array<CornerUvs> uvs;  // by triangle, or empty
  Array<char> text;
  Array<Slice> objectNames;
  Array<Slice> materialNames;
  Array<Slice> doorNames;
  Array<Marker> markers;
  Array<Property> properties;
  Array<Plane> planes;
  Array<TreeNode> nodes;
  Array<Cell> cells;
  Array<Portal> portals;
  Array<Portal> oneWayPortals;  // sorted by the back cell, from which they lead
  Array<Box> oneWayPortalRuns;  // by ListRuns, or empty
  Array<Float3> portalCorners;
  Array<uint32_t> cellPortals;
  Array<Box> cellPortalRuns;  // by ListRuns, or empty
  Array<Cluster> clusters;    // and one more that ends the last
  Array<Group> groups;
  Array<ClusterQuad> quads;
  Array<CellGroup> cellGroups;
  Array<Box> cellGroupRuns;      // by ListRuns, or empty
  Array<uint32_t> cellClusters;  // in version 1 only, in place of those four
  Array<PvsRow> pvsRows;         // by cell. This and the next three are empty without a PVS.
  Array<BitBlock> pvsBlocks;
  Array<uint32_t> pvsCellWords;
  Array<uint32_t> pvsClusterWords;
  Array<uint32_t> pvsMasks;  // in versions 1 and 2 only, in place of the rows and the blocks
  Array<Antiportal> antiportals;
  Array<Float3> antiportalCorners;
  Array<BoxNode> antiportalBoxes;  // a binary tree whose items are antiportals
  Array<BvhNode> bvhNodes;
  Array<uint32_t> packetWords;
  Array<ObjectSource> objectSources;      // by object, or empty
  Array<Box> objectBounds;                // by object, or empty
  Array<MaterialSource> materialSources;  // by material, or empty
  Array<uint32_t> primitives;             // by surface, or empty
  Array<uint32_t> detailBits;             // by triangle, or empty
  Array<uint32_t> propBits;               // the same
  Array<uint32_t> flippedPropBits;        // the same
  Array<BoxNode> propBoxes;
  Array<Slice> objectProperties;    // by object, or empty
  Array<Slice> materialProperties;  // by material, or empty
  Array<Volume> volumes;
  Array<VolumeGrid> volumeGrid;  // one, if there are volumes
  Array<Slice> cubes;            // of the next
  Array<uint32_t> cubeVolumes;   // those whose bounds touch a cube, in rising order
  Array<SideQuad> volumeSides;
  Array<Facet> facets;
  Array<BoxNode> facetBoxes;
  Array<Part> parts;
  Array<BvhNode> partNodes;  // Their leaves are among the level's packet words.
  Array<DrawRange> partRanges;
  Array<uint32_t> partSurfaces;
  Array<BoxNode> looseDoorBoxes;  // a tree over the portals of the doors that have clearance
};

template <class Record>
using View = std::span<const Record>;
struct Sections : SectionsOf<View> {};

/// Calls `visit(tag, array)` for each section, in file order.
template <class AnySections, class Visitor>
void forEachSection(AnySections& sections, Visitor visit) {
  visit("INFO", sections.info);
  visit("TRIS", sections.triangleCount);
  visit("VERT", sections.vertices);
  visit("INDX", sections.corners);
  visit("ORDR", sections.slotTriangles);
  visit("SLOT", sections.triangleSlots);
  visit("SURF", sections.surfaces);
  visit("TEXC", sections.uvs);
  visit("TEXT", sections.text);
  visit("OBJS", sections.objectNames);
  visit("MATS", sections.materialNames);
  visit("DOOR", sections.doorNames);
  visit("MARK", sections.markers);
  visit("PROP", sections.properties);
  visit("PLAN", sections.planes);
  visit("NODE", sections.nodes);
  visit("CELL", sections.cells);
  visit("PORT", sections.portals);
  visit("OWAY", sections.oneWayPortals);
  visit("OWRN", sections.oneWayPortalRuns);
  visit("PCOR", sections.portalCorners);
  visit("CPOR", sections.cellPortals);
  visit("CPRN", sections.cellPortalRuns);
  visit("CHNK", sections.clusters);
  visit("GRUP", sections.groups);
  visit("QUAD", sections.quads);
  visit("CGRP", sections.cellGroups);
  visit("CGRN", sections.cellGroupRuns);
  visit("CCHK", sections.cellClusters);
  visit("PVSR", sections.pvsRows);
  visit("PVSB", sections.pvsBlocks);
  visit("SEES", sections.pvsCellWords);
  visit("PVSW", sections.pvsClusterWords);
  visit("PVSM", sections.pvsMasks);
  visit("OCCL", sections.antiportals);
  visit("OCOR", sections.antiportalCorners);
  visit("OBOX", sections.antiportalBoxes);
  visit("BVHN", sections.bvhNodes);
  visit("BVHP", sections.packetWords);
  visit("OSRC", sections.objectSources);
  visit("OBND", sections.objectBounds);
  visit("MSRC", sections.materialSources);
  visit("PRIM", sections.primitives);
  visit("DETL", sections.detailBits);
  visit("PRPT", sections.propBits);
  visit("PRPF", sections.flippedPropBits);
  visit("PRPB", sections.propBoxes);
  visit("OPRP", sections.objectProperties);
  visit("MPRP", sections.materialProperties);
  visit("VOLS", sections.volumes);
  visit("VGRD", sections.volumeGrid);
  visit("CUBE", sections.cubes);
  visit("CVOL", sections.cubeVolumes);
  visit("SIDE", sections.volumeSides);
  visit("FACE", sections.facets);
  visit("FACB", sections.facetBoxes);
  visit("PART", sections.parts);
  visit("PBVH", sections.partNodes);
  visit("PRNG", sections.partRanges);
  visit("PSRF", sections.partSurfaces);
  visit("DBOX", sections.looseDoorBoxes);
}

/// False unless the bytes are a whole number of records, and few enough to index.
template <class Record>
bool pointAt(View<Record>& view, std::span<const std::byte> bytes) {
  view = {reinterpret_cast<const Record*>(bytes.data()), bytes.size() / sizeof(Record)};
  return view.size_bytes() == bytes.size() && view.size() < kNone;
}

template <class Record>
std::span<const Record> slice(std::span<const Record> records, Slice part) {
  return records.subspan(part.first, part.count);
}

inline std::string_view text(const Sections& sections, Slice part) {
  return {sections.text.data() + part.first, part.count};
}

inline size_t triangleCount(const Sections& sections) {
  return sections.triangleCount.empty() ? sections.corners.size() : sections.triangleCount[0];
}

/// As in version 1, where the slices of the cells name clusters.
inline bool lacksGroups(const Sections& sections) { return sections.groups.empty(); }

/// As in versions 1 and 2, where every cell has a whole row of cells and a whole row of masks.
inline bool hasDensePvs(const Sections& sections) {
  return sections.pvsRows.empty() && !sections.pvsCellWords.empty();
}

inline bool knowsSides(const Sections& sections) {
  return (sections.info[0].flags & Info::kKnowsSides) != 0;
}

/// Whether sight stops at a door while it is shut. In a level that has no parts, it does at all.
inline bool doorHides(const Sections& sections, uint32_t door) {
  return sections.parts.empty() || (sections.parts[door].flags & Part::kHides) != 0;
}

inline size_t clusterCount(const Sections& sections) { return sections.clusters.size() - 1; }

/// The length of one cell's row in `pvsMasks`: a bit for every 32 clusters.
inline size_t pvsMaskWords(const Sections& sections) {
  return wordsFor(wordsFor(clusterCount(sections)));
}

}  // namespace warren::format
