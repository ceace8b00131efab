// What a material must be like for the compiler's answers to hold.
import type * as Three from "three";
import type { Material, MeshPhysicalMaterial } from "three";

// `warren/compiler` shares this file, and must not import three.js. The types check each value.
export const BackSide: typeof Three.BackSide = 1;
export const DoubleSide: typeof Three.DoubleSide = 2;
const LessDepth: typeof Three.LessDepth = 2;
const LessEqualDepth: typeof Three.LessEqualDepth = 3;
const NoBlending: typeof Three.NoBlending = 0;
const NormalBlending: typeof Three.NormalBlending = 1;

type AnyMaterial = Material &
  Partial<
    Pick<
      MeshPhysicalMaterial,
      "alphaMap" | "displacementMap" | "map" | "transmission" | "wireframe"
    >
  >;

/** Whether it is drawn where its triangles are, and only where nothing is in front of it. */
export function canBeHidden(material: AnyMaterial): boolean {
  const { depthTest, depthFunc, displacementMap, stencilWrite } = material;
  const isNearest = depthFunc === LessEqualDepth || depthFunc === LessDepth;
  return depthTest && isNearest && !displacementMap && !stencilWrite;
}

/** Whether it covers all that is behind the sides that it draws. */
export function coversPixels(material: AnyMaterial): boolean {
  const { blending } = material;
  const usesAlpha =
    material.transparent ||
    material.alphaTest > 0 ||
    material.alphaHash ||
    material.alphaToCoverage;
  const mayHaveAlpha =
    material.opacity < 1 ||
    !!material.map ||
    !!material.alphaMap ||
    material.vertexColors ||
    "isShaderMaterial" in material ||
    "isNodeMaterial" in material;
  return (
    canBeHidden(material) &&
    material.visible &&
    material.colorWrite &&
    material.depthWrite &&
    !(usesAlpha && mayHaveAlpha) &&
    !material.wireframe &&
    !material.transmission &&
    !material.clippingPlanes?.length &&
    (blending === NormalBlending || blending === NoBlending)
  );
}

/** Whether it covers all that is behind its front, and behind its back too if `twoSided`. */
export function isOpaque(material: AnyMaterial, twoSided: boolean): boolean {
  const { side } = material;
  return coversPixels(material) && (twoSided ? side === DoubleSide : side !== BackSide);
}

/** A shader of the game's own may count vertices or instances, so those must keep their numbers. */
export function hasOwnShader(material: Material): boolean {
  return "isShaderMaterial" in material || Object.hasOwn(material, "onBeforeCompile");
}
