# The `CC_` macros of Creator 3. docs/engine-facts.md describes the keys.
# Each `source` is a path under `cocos/` in cocos-engine 3.8.4, unless it names another place.
macros:
# Written before the effect's own macros, in this order. Those with no `since` came with 3.1.0, whose
# package.json says 3.0.0.
- {name: CC_USE_METAL, set-by: prefix, fixed: {metal: 1}, since: 3.8.0,
   source: ../native/cocos/renderer/gfx-metal/MTLShader.mm:162}
- {name: CC_DEVICE_SUPPORT_FLOAT_TEXTURE, set-by: prefix, values: [1, 0],
   fixed: {webgl2: 1, gles3: 1, vulkan: 1, metal: 1}, source: rendering/render-pipeline.ts:724}
- {name: CC_ENABLE_CLUSTERED_LIGHT_CULLING, set-by: prefix, values: [0], since: 3.4.0,
   source: rendering/render-pipeline.ts:726}
- {name: CC_DEVICE_MAX_VERTEX_UNIFORM_VECTORS, set-by: prefix, values: [1024, 256, 4096], fixed: {metal: 256},
   source: rendering/render-pipeline.ts:727}
- {name: CC_DEVICE_MAX_FRAGMENT_UNIFORM_VECTORS, set-by: prefix, values: [1024, 256, 4096], fixed: {metal: 256},
   source: rendering/render-pipeline.ts:728}
- {name: CC_DEVICE_CAN_BENEFIT_FROM_INPUT_ATTACHMENT, set-by: prefix, values: [0], fixed: {vulkan: 1, metal: 1},
   since: 3.4.0, source: rendering/render-pipeline.ts:729}
- {name: CC_PLATFORM_ANDROID_AND_WEBGL, set-by: prefix, values: [0, 1],
   fixed: {gles2: 0, gles3: 0, vulkan: 0, metal: 0}, since: 3.4.1, source: rendering/render-pipeline.ts:730}
# A project can turn this on. `macros` in ccfx.yaml then says so.
- {name: CC_ENABLE_WEBGL_HIGHP_STRUCT_VALUES, set-by: prefix, values: [0], since: 3.4.1,
   source: rendering/render-pipeline.ts:731}
# A third of the vertex uniform vectors after the first 100, and at most 256.
- {name: CC_JOINT_UNIFORM_CAPACITY, set-by: prefix, values: [256], fixed: {metal: 52}, since: 3.6.0,
   source: rendering/render-pipeline.ts:734}
- {name: CC_EFFECT_USED_VERTEX_UNIFORM_VECTORS, set-by: prefix, counts: vertex,
   source: render-scene/core/program-utils.ts:191}
- {name: CC_EFFECT_USED_FRAGMENT_UNIFORM_VECTORS, set-by: prefix, counts: fragment,
   source: render-scene/core/program-utils.ts:191}
- {name: CC_EFFECT_USED_COMPUTE_UNIFORM_VECTORS, set-by: prefix, counts: compute,
   source: render-scene/core/program-utils.ts:191}

- {name: CC_PIPELINE_TYPE, set-by: scene, values: [0, 1], since: 3.1.0,
   source: rendering/deferred/deferred-pipeline.ts:100}
- {name: CC_SUPPORT_FLOAT_TEXTURE, set-by: scene, values: [1, 0], before: 3.1.0,
   source: core/pipeline/forward/forward-pipeline.ts:284 in 3.0.2}
- {name: CC_USE_HDR, set-by: scene, values: [1, 0], source: rendering/render-pipeline.ts:457}
- {name: CC_USE_FOG, set-by: scene, values: [4, 0, 1, 2, 3], source: render-scene/scene/fog.ts:260}
- {name: CC_USE_ACCURATE_FOG, set-by: scene, values: [0, 1], since: 3.4.0, source: render-scene/scene/fog.ts:261}
- {name: CC_USE_IBL, set-by: scene, values: [0, 1, 2], source: render-scene/scene/skybox.ts:377}
- {name: CC_USE_DIFFUSEMAP, set-by: scene, values: [0, 1, 2], needs: {CC_USE_IBL: [1, 2]}, since: 3.4.0,
   source: render-scene/scene/skybox.ts:378}
- {name: CC_IBL_CONVOLUTED, set-by: scene, values: [0, 1], since: 3.6.0, source: render-scene/scene/skybox.ts:380}
- {name: CC_TONE_MAPPING_TYPE, set-by: scene, values: [0, 1], since: 3.8.1,
   source: render-scene/scene/post-settings.ts:32}
- {name: CC_SHADOW_TYPE, set-by: scene, values: [0, 1, 2], since: 3.6.1, source: render-scene/scene/shadows.ts:388}
- {name: CC_DIR_LIGHT_SHADOW_TYPE, set-by: scene, values: [0, 1, 2], since: 3.6.1,
   source: render-scene/scene/directional-light.ts:343}
- {name: CC_DIR_SHADOW_PCF_TYPE, set-by: scene, values: [0, 1, 2, 3], since: 3.6.1,
   source: render-scene/scene/directional-light.ts:350}
- {name: CC_CASCADED_LAYERS_TRANSITION, set-by: scene, values: [0, 1], since: 3.7.0,
   source: render-scene/scene/directional-light.ts:346}
- {name: CC_SUPPORT_CASCADED_SHADOW_MAP, set-by: scene, values: [1, 0], needs: {CC_DIR_LIGHT_SHADOW_TYPE: [0, 1]},
   since: 3.6.0, source: rendering/shadow/shadow-flow.ts:92}
- {name: CC_SHADOWMAP_FORMAT, set-by: scene, values: [0, 1], since: 3.6.0,
   source: rendering/shadow/shadow-flow.ts:83}
- {name: CC_SHADOWMAP_USE_LINEAR_DEPTH, set-by: scene, values: [0, 1], since: 3.6.0,
   source: rendering/shadow/shadow-flow.ts:87}
# The engine's own deferred chunks do not compile with a debug view.
- {name: CC_USE_DEBUG_VIEW, set-by: scene, values: [0, 1, 2], needs: {CC_PIPELINE_TYPE: [0]}, since: 3.6.0,
   source: rendering/debug-view.ts:239}
- {name: CC_USE_FLOAT_OUTPUT, set-by: scene, values: [0, 1], since: 3.8.0,
   source: rendering/custom/web-pipeline.ts:1188}
- {name: CC_USE_RGBE_OUTPUT, set-by: scene, values: [0, 1], since: 3.7.0,
   source: rendering/render-reflection-probe-queue.ts:150}
- {name: CC_IS_TRANSPARENCY_PASS, set-by: scene, values: [0, 1], since: 3.8.1, source: render-scene/core/pass.ts:563}
- {name: CC_USE_EMBEDDED_ALPHA, set-by: scene, values: [0, 1],
   source: ../editor/assets/default_materials/ui-sprite-alpha-sep-material.mtl:14}

- {name: CC_RECEIVE_SHADOW, set-by: model, values: [1, 0], source: render-scene/scene/model.ts:53}
- {name: CC_USE_LIGHTMAP, set-by: model, values: [0, 1, 2], source: render-scene/scene/model.ts:57}
- {name: CC_LIGHT_MAP_VERSION, set-by: model, values: [0, 2], needs: {CC_USE_LIGHTMAP: [1, 2]}, since: 3.7.2,
   source: render-scene/scene/model.ts:65}
- {name: CC_USE_LIGHT_PROBE, set-by: model, values: [0, 1], since: 3.7.0, source: render-scene/scene/model.ts:69}
- {name: CC_USE_REFLECTION_PROBE, set-by: model, values: [0, 1, 2, 3, 4], since: 3.7.0,
   source: render-scene/scene/model.ts:1186}
- {name: CC_DISABLE_DIRECTIONAL_LIGHT, set-by: model, values: [0, 1], since: 3.7.2,
   source: render-scene/scene/model.ts:1190}
- {name: CC_FORCE_FORWARD_SHADING, set-by: model, values: [0, 1], since: 3.3.1,
   source: 2d/components/ui-mesh-renderer.ts:239}
- {name: CC_USE_SKINNING, set-by: model, values: [0, 1], source: 3d/models/skinning-model.ts:44}
- {name: CC_USE_BAKED_ANIMATION, set-by: model, values: [0, 1], needs: {CC_USE_SKINNING: [1]},
   source: 3d/models/baked-skinning-model.ts:50}
- {name: CC_USE_REAL_TIME_JOINT_TEXTURE, set-by: model, values: [0, 1],
   needs: {CC_USE_SKINNING: [1], CC_USE_BAKED_ANIMATION: [0]}, since: 3.6.0, source: 3d/models/skinning-model.ts:49}
- {name: CC_USE_MORPH, set-by: model, values: [0, 1], source: 3d/assets/morph-rendering.ts:158}
- {name: CC_MORPH_TARGET_HAS_POSITION, set-by: model, values: [0, 1], needs: {CC_USE_MORPH: [1]},
   source: 3d/assets/morph-rendering.ts:162}
- {name: CC_MORPH_TARGET_HAS_NORMAL, set-by: model, values: [0, 1], needs: {CC_USE_MORPH: [1]},
   source: 3d/assets/morph-rendering.ts:165}
- {name: CC_MORPH_TARGET_HAS_TANGENT, set-by: model, values: [0, 1], needs: {CC_USE_MORPH: [1]},
   source: 3d/assets/morph-rendering.ts:168}
- {name: CC_MORPH_TARGET_USE_TEXTURE, set-by: model, values: [0, 1], needs: {CC_USE_MORPH: [1]},
   source: 3d/assets/morph-rendering.ts:313}
- {name: CC_MORPH_PRECOMPUTED, set-by: model, values: [0, 1], needs: {CC_USE_MORPH: [1]},
   source: 3d/assets/morph-rendering.ts:449}
- {name: CC_RENDER_MODE, set-by: model, values: [0, 1, 2, 3, 4],
   source: particle/renderer/particle-system-renderer-cpu.ts:698}
- {name: CC_USE_WORLD_SPACE, set-by: model, values: [0, 1],
   source: particle/renderer/particle-system-renderer-cpu.ts:685}
- {name: CC_INSTANCE_PARTICLE, set-by: model, values: [0, 1], since: 3.6.0,
   source: particle/renderer/particle-system-renderer-cpu.ts:72}

# These are the engine's, and are checked unset, or as a pass's `embeddedMacros` sets them.
- {name: CC_MORPH_TARGET_COUNT, set-by: model, source: 3d/assets/morph-rendering.ts:159}
- {name: CC_USE_WGPU, set-by: scene, since: 3.8.2, source: gfx/webgpu/webgpu-define.ts:432}
- {name: CC_FORWARD_ADD, set-by: scene, source: ../editor/assets/chunks/legacy/shading-standard.chunk:5}
- {name: CC_DRAW_WIRE_FRAME, set-by: model, source: ../editor/assets/chunks/builtin/internal/particle-trail.chunk:10}
- {name: CC_DISABLE_STRUCTURE_IN_FRAGMENT_SHADER, set-by: scene,
   source: ../editor/assets/chunks/surfaces/includes/common-fs.chunk:3}
- {name: CC_SURFACES_*, set-by: scene, source: ../editor/assets/chunks/surfaces/effect-macros}

# Effects that were written for Creator 2 still test these, and nothing sets them.
- {name: CC_USE_MODEL, set-by: scene, before: 3.0.0, source: ../cocos2d/core/graphics/graphics.js:193 in 2.4.14}
- {name: CC_USE_ALPHA_ATLAS_*, set-by: scene, before: 3.0.0,
   source: ../cocos2d/core/assets/material/CCMaterial.js:214 in 2.4.14}
- {name: CC_USE_ATTRIBUTE_*, set-by: scene, before: 3.0.0,
   source: ../cocos2d/core/mesh/CCMeshRenderer.js:315 in 2.4.14}
