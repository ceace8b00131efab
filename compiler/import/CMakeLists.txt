target_sources(warren_compiler PRIVATE
  assimp_model.cpp
  assimp_properties.cpp
  assimp_reader.cpp
  attributes.cpp
  guard_collada.cpp
  guard_fbx.cpp
  guard_gltf.cpp
  guard_ply.cpp
  guards.cpp
  import.cpp
  mtl.cpp
  node_graph.cpp
  obj.cpp
  scene_builder.cpp
  source.cpp
  triangulate.cpp)
