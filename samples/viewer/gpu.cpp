#include "samples/viewer/gpu.hpp"

#include <stdexcept>

namespace viewer {
namespace {

enum Attribute : GLuint { kPosition, kColour, kCoordinates };

constexpr const char* kVertexShader = R"(#version 330 core
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 reversedColour;
layout(location = 2) in vec2 coordinates;
uniform mat4 viewProjection;
uniform mat4 placement;
uniform vec3 eye;
uniform vec4 paint;
out vec3 fromEye;
out vec2 inImage;
flat out vec4 colour;

void main() {
  vec4 placed = placement * vec4(position, 1);
  fromEye = placed.xyz - eye;
  colour = reversedColour.abgr * paint;
  inImage = vec2(coordinates.x, -coordinates.y);  // A level's v runs upwards.
  gl_Position = viewProjection * placed;
})";

constexpr const char* kFragmentShader = R"(#version 330 core
uniform vec3 eye;
uniform bool isLit;
uniform float lightRange;
uniform bool hasImage, hasHoles, blends;
uniform sampler2D image;
in vec3 fromEye;
in vec2 inImage;
flat in vec4 colour;
out vec4 result;

// A line at every metre gives a sense of size. It fades out before it would shimmer.
float grid(vec3 normal) {
  vec3 place = eye + fromEye;
  vec3 pixel = max(fwidth(fromEye), 1e-6);
  vec3 line = 1 - smoothstep(0.0, 1.2, abs(fract(place + 0.5) - 0.5) / pixel);
  line *= step(abs(normal), vec3(0.75)) * (1 - smoothstep(0.03, 0.25, pixel));
  return max(line.x, max(line.y, line.z));
}

void main() {
  result = colour;
  vec3 normal = normalize(cross(dFdx(fromEye), dFdy(fromEye)));
  if (hasImage) {
    vec4 texel = texture(image, inImage);
    if (hasHoles && texel.a < 0.5) discard;
    result *= vec4(texel.rgb, blends ? texel.a : 1);
  }
  if (!isLit) return;
  vec3 ambient = mix(vec3(0.17, 0.15, 0.15), vec3(0.27, 0.30, 0.38), 0.5 + 0.5 * normal.y);
  vec3 sun = vec3(0.62, 0.55, 0.44) * pow(0.5 + 0.5 * dot(normal, vec3(0.58, 0.72, 0.38)), 2);
  float lamp = 0.3 * abs(dot(normal, normalize(fromEye)));
  // Dimming with distance parts a doorway from the wall behind it.
  float nearness = exp(-pow(length(fromEye) / lightRange, 1.5));
  vec3 light = (ambient + sun + lamp) * mix(vec3(0.22, 0.25, 0.34), vec3(1.1), nearness);
  result.rgb *= pow(light * (hasImage ? 1.4 : 1 - 0.22 * grid(normal)), vec3(1 / 2.2));
})";

void attach(GLuint program, GLenum stage, const char* source) {
  const GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 1, &source, nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
  glDeleteShader(shader);
}

GlObject makeBuffer() {
  GLuint name = 0;
  glGenBuffers(1, &name);
  return {name, [](GLuint buffer) { glDeleteBuffers(1, &buffer); }};
}

GlObject makeVertexArray() {
  GLuint name = 0;
  glGenVertexArrays(1, &name);
  return {name, [](GLuint array) { glDeleteVertexArrays(1, &array); }};
}

template <class T>
void fill(GLenum target, GLuint buffer, std::span<const T> items) {
  glBindBuffer(target, buffer);
  glBufferData(target, GLsizeiptr(items.size_bytes()), items.data(), GL_STATIC_DRAW);
}

}  // namespace

GlObject makeTexture(int width, int height, GLenum channelType, const void* pixels) {
  GLuint name = 0;
  glGenTextures(1, &name);
  glBindTexture(GL_TEXTURE_2D, name);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, channelType, pixels);
  glGenerateMipmap(GL_TEXTURE_2D);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  return {name, [](GLuint texture) { glDeleteTextures(1, &texture); }};
}

Mesh::Mesh()
    : array_(makeVertexArray()),
      positions_(makeBuffer()),
      colours_(makeBuffer()),
      coordinates_(makeBuffer()),
      indices_(makeBuffer()) {}

void Mesh::upload(std::span<const Vec3> positions, std::span<const Colour> colours,
                  std::span<const uint32_t> indices) {
  hasColours_ = !colours.empty();
  hasIndices_ = !indices.empty();
  glBindVertexArray(array_);
  fill(GL_ARRAY_BUFFER, positions_, positions);
  glVertexAttribPointer(kPosition, 3, GL_FLOAT, GL_FALSE, 0, nullptr);
  glEnableVertexAttribArray(kPosition);
  fill(GL_ARRAY_BUFFER, colours_, colours);
  glVertexAttribPointer(kColour, 4, GL_UNSIGNED_BYTE, GL_TRUE, 0, nullptr);
  if (hasColours_) glEnableVertexAttribArray(kColour);
  fill(GL_ELEMENT_ARRAY_BUFFER, indices_, indices);
}

void Mesh::uploadTextureCoordinates(std::span<const warren::UV> coordinates) {
  glBindVertexArray(array_);
  fill(GL_ARRAY_BUFFER, coordinates_, coordinates);
  glVertexAttribPointer(kCoordinates, 2, GL_FLOAT, GL_FALSE, 0, nullptr);
  glEnableVertexAttribArray(kCoordinates);
}

void Mesh::draw(GLenum mode, uint32_t first, uint32_t count) const {
  glBindVertexArray(array_);
  if (!hasColours_) glVertexAttrib4f(kColour, 1, 1, 1, 1);
  if (!hasIndices_) return glDrawArrays(mode, GLint(first), GLsizei(count));
  // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
  const auto* offset = reinterpret_cast<const void*>(first * sizeof(uint32_t));
  glDrawElements(mode, GLsizei(count), GL_UNSIGNED_INT, offset);
}

Shader::Shader() : program_(glCreateProgram(), [](GLuint program) { glDeleteProgram(program); }) {
  attach(program_, GL_VERTEX_SHADER, kVertexShader);
  attach(program_, GL_FRAGMENT_SHADER, kFragmentShader);
  glLinkProgram(program_);
  GLint isLinked = 0;
  glGetProgramiv(program_, GL_LINK_STATUS, &isLinked);
  if (isLinked != 0) return;
  std::array<char, 1024> log{};
  glGetProgramInfoLog(program_, GLsizei(log.size()), nullptr, log.data());
  throw std::runtime_error(std::string("the shaders do not compile: ") + log.data());
}

void Shader::use(const Camera& camera, float farthest, float lightRange) const {
  glUseProgram(program_);
  glUniformMatrix4fv(glGetUniformLocation(program_, "viewProjection"), 1, GL_FALSE,
                     camera.viewProjection(farthest).elements.data());
  glUniform3f(glGetUniformLocation(program_, "eye"), camera.eye.x, camera.eye.y, camera.eye.z);
  glUniform1f(glGetUniformLocation(program_, "lightRange"), lightRange);
}

void Shader::place(const warren::Mat4& placement) const {
  glUniformMatrix4fv(glGetUniformLocation(program_, "placement"), 1, GL_FALSE,
                     placement.elements.data());
}

void Shader::paint(Colour colour, bool isLit) const {
  auto channel = [&](int shift) { return float(colour >> shift & 0xff) / 255; };
  glUniform4f(glGetUniformLocation(program_, "paint"), channel(24), channel(16), channel(8),
              channel(0));
  glUniform1i(glGetUniformLocation(program_, "isLit"), isLit ? 1 : 0);
  glUniform1i(glGetUniformLocation(program_, "hasImage"), 0);
}

void Shader::paint(const Look& look) const {
  glBindTexture(GL_TEXTURE_2D, look.texture);
  glUniform4f(glGetUniformLocation(program_, "paint"), 1, 1, 1, look.opacity);
  glUniform1i(glGetUniformLocation(program_, "isLit"), look.isLit ? 1 : 0);
  glUniform1i(glGetUniformLocation(program_, "hasImage"), 1);
  glUniform1i(glGetUniformLocation(program_, "hasHoles"), look.hasHoles ? 1 : 0);
  glUniform1i(glGetUniformLocation(program_, "blends"), look.blends ? 1 : 0);
}

}  // namespace viewer
