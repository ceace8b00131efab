target_sources(warren_compiler PRIVATE
  attributes.cpp
  engine_names.cpp
  gltf/accessor.cpp
  gltf/appearance.cpp
  gltf/asset.cpp
  gltf/changes.cpp
  gltf/glb_builder.cpp
  gltf/gltf.cpp
  gltf/meshopt.cpp
  gltf/physics.cpp
  gltf/primitive.cpp
  gltf/skins.cpp
  gltf/transforms.cpp
  import.cpp
  map/brush.cpp
  map/burial.cpp
  map/contents.cpp
  map/entity.cpp
  map/face_builder.cpp
  map/game_choice.cpp
  map/game_files.cpp
  map/games.cpp
  map/image.cpp
  map/map.cpp
  map/mesh/junctions.cpp
  map/mesh/lights.cpp
  map/mesh/map_mesh.cpp
  map/mesh/materials.cpp
  map/mesh/normals.cpp
  map/mesh/texture_images.cpp
  map/mesh/void_faces.cpp
  map/misc_models.cpp
  map/pak.cpp
  map/paletted.cpp
  map/parser.cpp
  map/patch.cpp
  map/placement.cpp
  map/prefabs.cpp
  map/seeds.cpp
  map/shaders.cpp
  map/texture_mapping.cpp
  map/textures.cpp
  map/tokens.cpp
  map/zip.cpp
  mesh_file.cpp
  node_graph.cpp
  obj/mtl.cpp
  obj/obj.cpp
  pattern_index.cpp
  rules.cpp
  scene_builder.cpp
  surface_table.cpp
  triangulate.cpp)

# It holds stb's code, whose macros and names must reach no other file.
set_source_files_properties(map/image.cpp TARGET_DIRECTORY warren_compiler
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(EMSCRIPTEN)
  target_sources(warren_compiler PRIVATE assimp/absent.cpp decoders/javascript.cpp)
elseif(WARREN_HEADER_LIBRARIES_ONLY)
  target_sources(warren_compiler PRIVATE assimp/absent.cpp decoders/absent.cpp)
else()
  target_sources(warren_compiler PRIVATE
    assimp/animation.cpp
    assimp/conversion.cpp
    assimp/guard_collada.cpp
    assimp/guard_fbx.cpp
    assimp/guard_ifc.cpp
    assimp/guard_ply.cpp
    assimp/guards.cpp
    assimp/ifc_entities.cpp
    assimp/ifc_shapes.cpp
    assimp/nodes.cpp
    assimp/properties.cpp
    assimp/reader.cpp
    decoders/draco.cpp
    decoders/meshopt.cpp)
endif()
