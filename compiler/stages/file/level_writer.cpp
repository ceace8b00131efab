#include "compiler/stages/file/level_writer.hpp"

#include "common/bits.hpp"
#include "common/grouping.hpp"
#include "common/stored_geometry.hpp"
#include "compiler/stages/bvh/box_tree.hpp"
#include "compiler/stages/cells/zones.hpp"
#include "compiler/stages/file/list_runs.hpp"
#include "compiler/stages/file/property_writer.hpp"
#include "formats/container.hpp"

namespace warren {
namespace {

/// Appends what `append()` adds to `records`, and says where it went.
template <class Records, class Append>
format::Slice appended(const Records& records, const Append& append) {
  const size_t first = records.size();
  append();
  return {uint32_t(first), uint32_t(records.size() - first)};
}

/// The source of each object or material, or an empty list if none of them has one.
template <class Owner, class Source = decltype(Owner::source)>
std::vector<Source> sourcesOf(const std::vector<Owner>& owners) {
  std::vector<Source> sources;
  if (std::ranges::any_of(owners, [](const Owner& owner) { return owner.source != Source{}; }))
    std::ranges::transform(owners, back_inserter(sources), &Owner::source);
  return sources;
}

/// Returns views of the sections, which must outlive them.
format::Sections viewOf(const format::SectionsOf<Records>& sections) {
  std::vector<std::span<const std::byte>> built;
  format::forEachSection(sections, [&](const char*, const auto& records) {
    built.push_back(as_bytes(std::span(records)));
  });
  format::Sections views;
  size_t next = 0;
  format::forEachSection(views,
                         [&](const char*, auto& view) { format::pointAt(view, built[next++]); });
  return views;
}

/// Takes out what the contents do not need.
void keepOnly(LevelContents contents, uint32_t triangles, format::SectionsOf<Records>& sections) {
  if (contents == LevelContents::All) return;
  auto drop = [](auto&... records) { (records.clear(), ...); };
  sections.triangleCount = {triangles};
  drop(sections.vertices, sections.corners, sections.slotTriangles, sections.triangleSlots,
       sections.partRanges, sections.looseDoorBoxes);
  for (format::Part& part : sections.parts) part.ranges = {};
  for (format::Cluster& cluster : sections.clusters) cluster.firstSlot = 0;
  if (hasContents(contents, LevelContents::Collision)) {
    sections.info[0].flags |= format::Info::kKeepsCollision;
  } else {
    drop(sections.uvs, sections.detailBits, sections.bvhNodes, sections.packetWords,
         sections.partNodes);
    for (format::Part& part : sections.parts) part.nodes = {};
  }
  if (hasContents(contents, LevelContents::Visibility))
    sections.info[0].flags |= format::Info::kKeepsVisibility;
  // Props keep a point out of a cell, and it takes rays to tell that the point is in one.
  if (!hasContents(contents, LevelContents::Visibility | LevelContents::Collision))
    drop(sections.propBits, sections.flippedPropBits, sections.propBoxes);
}

class LevelWriter {
 public:
  explicit LevelWriter(StageResults results)
      : results_(std::move(results)), frame_(results_.frame) {}

  format::SectionsOf<Records> write(ProgressShare progress) {
    out_.info.emplace_back();
    addSummary();
    // These three fill different sections.
    runSideBySide([&] { addMesh(); },
                  [&] {
                    addObjectBounds();
                    addTree();
                  });
    progress.advance(0.4);
    addNames();
    addSources();
    addMarkers();
    addObjectProperties();
    addMaterialProperties();
    addPortals();
    addCells();
    out_.surfaces = results_.mesh.surfaces;
    out_.uvs = results_.scene.textureCoordinates;
    out_.slotTriangles = std::move(results_.clusters.drawOrder);
    out_.clusters = std::move(results_.clusters.clusters);
    out_.pvsRows = std::move(results_.pvs.rows);
    out_.pvsBlocks = std::move(results_.pvs.blocks);
    out_.pvsCellWords = std::move(results_.pvs.cellWords);
    out_.pvsClusterWords = std::move(results_.pvs.clusterWords);
    out_.antiportals = std::move(results_.antiportals.list);
    out_.antiportalCorners = std::move(results_.antiportals.corners);
    out_.antiportalBoxes = std::move(results_.antiportals.boxes);
    out_.bvhNodes = std::move(results_.bvh.nodes);
    out_.packetWords = std::move(results_.bvh.packetWords);
    out_.propBits = std::move(results_.props.triangleBits);
    out_.flippedPropBits = std::move(results_.props.flippedBits);
    out_.propBoxes = std::move(results_.props.boxes);
    addVolumes();
    addParts();
    addGroups(progress.part(0.6));
    addListRuns(out_);
    keepOnly(results_.settings.contents, results_.mesh.size(), out_);
    return std::move(out_);
  }

 private:
  void addSummary() {
    format::Info& info = out_.info[0];
    info.origin = {results_.settings.origin.x, results_.settings.origin.y,
                   results_.settings.origin.z};
    info.area = results_.mesh.area;
    info.bounds = toBox(results_.mesh.bounds.value);
    info.domain = toBox(results_.domain.value);
    info.flags = format::Info::kListsBacks | format::Info::kKnowsSides |
                 (results_.sealed ? format::Info::kSealed : 0);
  }

  /// A part neither seals nor hides, unless it is a door.
  bool isDetail(uint32_t triangle) const {
    const SurfaceKind kind = results_.mesh.kindOf(triangle);
    if (results_.mesh.partOf(triangle) == kNone) return results_.structure.isDetail(triangle);
    return collides(kind) && kind != SurfaceKind::Door;
  }

  /// Stores the triangles' corners in the draw order, in which a triangle's place is its slot.
  void addMesh() {
    const Mesh& mesh = results_.mesh;
    out_.vertices.reserve(mesh.vertices.size());
    for (Vec3 vertex : mesh.vertices) out_.vertices.push_back({vertex.x, vertex.y, vertex.z});
    out_.triangleSlots.resize(mesh.size());
    out_.detailBits.resize(format::wordsFor(mesh.size()));
    out_.corners.reserve(mesh.size());
    for (uint32_t triangle : results_.clusters.drawOrder) {
      out_.triangleSlots[triangle] = uint32_t(out_.corners.size());
      out_.corners.push_back(mesh.triangles[triangle]);
    }
    for (uint32_t triangle = 0; triangle < mesh.size(); ++triangle)
      if (isDetail(triangle)) setBit(out_.detailBits, triangle);
  }

  format::Slice addText(std::string_view text) { return appendText(out_.text, text); }

  void addNames() {
    for (const SceneObject& object : results_.scene.objects)
      out_.objectNames.push_back(addText(object.name));
    for (const SceneMaterial& material : results_.scene.materials)
      out_.materialNames.push_back(addText(material.name));
    for (uint32_t object : results_.mesh.doorObjects)
      out_.doorNames.push_back(out_.objectNames[object]);
  }

  void addObjectBounds() {
    const Mesh& mesh = results_.mesh;
    std::vector<Bounds> bounds(results_.scene.objects.size());
    for (uint32_t triangle = 0; triangle < mesh.size(); ++triangle)
      for (const uint32_t corner : mesh.triangles[triangle])
        bounds[mesh.surfaceOf(triangle).object].add(mesh.vertices[corner]);
    for (const Bounds& box : bounds)
      out_.objectBounds.push_back({toFloat3(Vec3d(box.min)), toFloat3(Vec3d(box.max))});
  }

  void addSources() {
    const Scene& scene = results_.scene;
    for (const auto [file, node, instance, mesh] : sourcesOf(scene.objects))
      out_.objectSources.push_back({file, node, instance, mesh});
    for (const auto [file, material] : sourcesOf(scene.materials))
      out_.materialSources.push_back({file, material});
    for (const uint32_t surface : results_.mesh.sceneSurfaces)
      out_.primitives.push_back(scene.surfaces[surface].primitive);
  }

  void addObjectProperties() {
    const std::vector<SceneObject>& objects = results_.scene.objects;
    auto hasAny = [](const SceneObject& object) {
      return !object.properties.empty() || !object.sharedProperties.empty();
    };
    if (std::ranges::none_of(objects, hasAny)) return;
    for (const SceneObject& object : objects)
      out_.objectProperties.push_back(properties_.add(object.properties, object.sharedProperties));
  }

  void addMaterialProperties() {
    const std::vector<SceneMaterial>& materials = results_.scene.materials;
    if (std::ranges::all_of(materials, std::ranges::empty, &SceneMaterial::properties)) return;
    for (const SceneMaterial& material : materials)
      out_.materialProperties.push_back(properties_.add(material.properties));
  }

  void addMarkers() {
    for (const SceneMarker& given : results_.scene.markers) {
      format::Marker& marker = out_.markers.emplace_back();
      marker.name = addText(given.name);
      marker.properties = properties_.add(given.properties);
      const Mat4d moved = Mat4d::translation(-results_.settings.origin) * given.transform;
      std::ranges::transform(moved.elements, marker.transform.begin(),
                             [](double element) { return float(element); });
    }
  }

  void addVolumes() {
    Volumes& volumes = results_.volumes;
    out_.volumes = std::move(volumes.volumes);
    out_.volumeGrid = std::move(volumes.grid.layout);
    out_.cubes = std::move(volumes.grid.cubes);
    out_.cubeVolumes = std::move(volumes.grid.volumes);
    out_.volumeSides = std::move(volumes.sides);
    out_.facets = std::move(volumes.facets);
    out_.facetBoxes = std::move(volumes.facetBoxes);
  }

  void addParts() {
    StoredParts& stored = results_.parts;
    out_.parts = std::move(stored.parts);
    out_.partNodes = std::move(stored.nodes);
    out_.partRanges = std::move(stored.ranges);
    out_.partSurfaces = std::move(stored.surfaces);

    std::vector<BvhItem> loosePortals;
    for (uint32_t index = 0; index < out_.info[0].doorPortals; ++index) {
      const format::Portal& portal = out_.portals[index];
      const auto corners =
          asPoints(format::slice<format::Float3>(out_.portalCorners, portal.corners));
      if (results_.structure.doorways[portal.door].hasClearance)
        loosePortals.push_back({Bounds(boundsOf(corners)), index});
    }
    out_.looseDoorBoxes = buildBoxTree(std::move(loosePortals));
  }

  /// Stores the nodes breadth first, and only the planes that they use, in the order of first use.
  void addTree() {
    const CellTree& tree = results_.cells.tree;
    out_.info[0].treeCentre = toFloat3(frame_.origin().value);
    std::vector<uint32_t> queue;
    auto enqueue = [&](uint32_t child) {
      if ((child & format::TreeNode::kLeaf) != 0) return child;
      queue.push_back(child);
      return uint32_t(queue.size() - 1);
    };
    out_.info[0].treeRoot = enqueue(tree.root);
    std::vector<uint32_t> storedPlanes(tree.planes.size(), kNone);
    out_.nodes.reserve(tree.nodes.size());
    while (out_.nodes.size() < queue.size()) {
      const CellTree::Node& node = tree.nodes[queue[out_.nodes.size()]];
      uint32_t& plane = storedPlanes[node.plane];
      if (plane == kNone) {
        plane = uint32_t(out_.planes.size());
        const auto [normal, offset] = tree.planes[node.plane];
        out_.planes.push_back({toFloat3(frame_.directionOut(normal).value), float(offset)});
      }
      out_.nodes.push_back({plane, {enqueue(node.children[0]), enqueue(node.children[1])}});
    }
  }

  format::Portal addCornersOf(const CellGraph::Portal& portal) {
    const format::Slice corners = appended(out_.portalCorners, [&] {
      for (Vec3d corner : portal.corners)
        out_.portalCorners.push_back(toFloat3(frame_.out(corner).value));
    });
    const format::Float3 normal = toFloat3(frame_.directionOut(portal.plane.normal).value);
    return {normal, {portal.front, portal.back}, portal.door, corners};
  }

  void addPortals() {
    const CellGraph& cells = results_.cells.graph;
    for (const CellGraph::Portal& portal : cells.portals) {
      out_.portals.push_back(addCornersOf(portal));
      if (portal.door != kNone) ++out_.info[0].doorPortals;
    }
    for (const CellGraph::Portal& portal : cells.oneWayPortals)
      out_.oneWayPortals.push_back(addCornersOf(portal));
  }

  void addCells() {
    const CellGraph& cells = results_.cells.graph;
    const std::vector<uint32_t> zones = findZones(cells).ofCell;
    std::vector<std::vector<uint32_t>> portalsOf(cells.size());
    for (uint32_t index = 0; index < cells.portals.size(); ++index)
      for (uint32_t cell : out_.portals[index].cells) portalsOf[cell].push_back(index);
    for (uint32_t index = 0; index < cells.size(); ++index) {
      const CellGraph::Cell& cell = cells.cells[index];
      const format::Slice portals = appended(out_.cellPortals, [&] {
        std::ranges::copy(portalsOf[index], back_inserter(out_.cellPortals));
      });
      out_.cells.push_back({.bounds = toBox(frame_.out(cell.bounds).value),
                            .volume = float(cell.volume),
                            .zone = zones[index],
                            .portals = portals,
                            .groups = {},
                            .firstPvsWord = 0,
                            .flags = (cell.isPlayable ? 0 : format::Cell::kVoid) |
                                     (cell.isOpen ? format::Cell::kOpen : 0)});
    }
  }

  /// Groups the clusters, and gives each cell the groups that lie in it or back onto it.
  void addGroups(ProgressShare progress) {
    const Clusters& clusters = results_.clusters;
    const format::Sections level = viewOf(out_);
    Grouping grouping(level, clusters.homes);
    parallelFor(grouping.groups.size(), progress,
                [&](uint32_t group) { grouping.measure(level, group); });
    for (size_t cell = 0; cell < out_.cells.size(); ++cell) {
      // A cluster needs one entry in a cell. A two-sided one is tested less from behind than from
      // the front, and a one-sided one from behind is for shadows alone.
      std::vector<uint32_t> fronts;
      std::ranges::transform(clusters.byCell[cell], back_inserter(fronts), &ClusterPart::cluster);
      std::vector<uint32_t> backs = clusters.backsByCell[cell];
      std::erase_if(backs, [&](uint32_t cluster) {
        return !format::isTwoSided(out_.surfaces[out_.clusters[cluster].surface]) &&
               std::ranges::binary_search(fronts, cluster);
      });
      std::erase_if(fronts,
                    [&](uint32_t cluster) { return std::ranges::binary_search(backs, cluster); });
      out_.cells[cell].groups = grouping.addCell(fronts, backs);
    }
    out_.info[0].looseGroups = grouping.addCell({}, clusters.loose);
    out_.groups = std::move(grouping.groups);
    out_.quads = std::move(grouping.quads);
    out_.cellGroups = std::move(grouping.cellGroups);
  }

  StageResults results_;
  const Frame& frame_;
  format::SectionsOf<Records> out_;
  PropertyWriter properties_{out_.text, out_.properties};
};

}  // namespace

std::vector<std::byte> writeLevel(StageResults results, ProgressShare progress) {
  const format::SectionsOf<Records> sections =
      LevelWriter(std::move(results)).write(progress.part(0.7));
  return format::writeContainer(viewOf(sections));
}

}  // namespace warren
