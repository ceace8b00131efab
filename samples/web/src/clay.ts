import { MeshStandardMaterial } from "three";
import type { WebGLProgramParametersWithUniforms } from "three";

const TINT = /* glsl */ `
  vec3 facing = normal * mat3(viewMatrix);
  vec3 place = cameraPosition - vViewPosition * mat3(viewMatrix);
  const vec3 FLOOR = vec3(0.11, 0.15, 0.2);
  const vec3 WALL = vec3(0.48, 0.42, 0.34);
  diffuseColor.rgb *= mix(WALL, FLOOR, smoothstep(0.5, 0.8, facing.y));

  // A line is a pixel wide, and fades out where the lines crowd. A face has none for the axis it faces.
  vec3 pixel = max(fwidth(place), 1e-6);
  vec3 lines = 1.0 - min(abs(fract(place + 0.5) - 0.5) / pixel, 1.0);
  lines *= step(abs(facing), vec3(0.8)) * (1.0 - smoothstep(0.03, 0.2, pixel));
  diffuseColor.rgb *= 1.0 - 0.35 * max(lines.x, max(lines.y, lines.z));
`;

/** For meshes with no material. Floors and walls differ in colour, and lines a metre apart give the scale. */
export class Clay extends MeshStandardMaterial {
  constructor() {
    super({ flatShading: true });
  }

  override onBeforeCompile(shader: WebGLProgramParametersWithUniforms): void {
    const anchor = "#include <normal_fragment_maps>";
    shader.fragmentShader = shader.fragmentShader.replace(anchor, anchor + TINT);
  }
}
