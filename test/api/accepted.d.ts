// The public declarations, with opaque types emptied. `npm run api:accept` writes this file.
import { BufferGeometry } from 'three/webgpu';
import { CanvasHTMLAttributes } from 'react';
import { Material } from 'three/webgpu';
import { Mesh } from 'three/webgpu';
import { Node } from 'three/webgpu';
import { Plugin } from 'vite';
import { ReactElement } from 'react';
import { Ref } from 'react';
import { Renderer as three_webgpu_Renderer } from 'three/webgpu';
import { TgpuBindGroupLayout } from 'typegpu';
import { TgpuFn } from 'typegpu';
import { d } from 'typegpu';
import { std } from 'typegpu';
import { tgpu } from 'typegpu';
export declare namespace flockwork {
    export {
        above,
        type AdaptiveOptions,
        agent,
        type Agent,
        type AgentBuffers,
        type AgentData,
        type AgentInput,
        align,
        announce,
        arrivals,
        arrive,
        arrived,
        arrows,
        aspect,
        attractor,
        avoid,
        become,
        type Behavior,
        below,
        births,
        bloom,
        type BloomOptions,
        byAge,
        byKind,
        camera,
        cameraControls,
        type CameraControlsOptions,
        type CameraOptions,
        ceiling,
        type ChildFit,
        type ChildSource,
        classicPolicy,
        type ClassicPolicyOptions,
        climb,
        cohere,
        collide,
        type CollideOptions,
        column,
        type ColumnBuffer,
        type ColumnValues,
        compose,
        computed,
        condition,
        contain,
        createSim,
        createTrainer,
        type CssLength,
        curlNoise,
        custom,
        cycle,
        d,
        deaths,
        type Definition,
        deposit,
        die,
        doing,
        eat,
        type EatOptions,
        edge,
        elements,
        emitter,
        type Emitter,
        type EmitterOptions,
        evade,
        type EventLog,
        extend,
        FAILURE,
        field,
        type Field,
        type FieldData,
        type FieldOptions,
        flee,
        flock,
        flow,
        flowField,
        type FlowField,
        follow,
        type Force,
        formation,
        type Formation,
        type FormationOptions,
        fresh,
        type Generation,
        type GoalField,
        graze,
        grid2d,
        ground,
        type Ground,
        heightMap,
        type HeightMap,
        histogram,
        type HistogramOptions,
        imageLevels,
        type ImageLevels,
        type Input,
        intent,
        type Intent,
        isKind,
        type Kind,
        layer,
        type Layer,
        type LayerOptions,
        type LayerPixel,
        leader,
        leaf,
        least,
        limit,
        links,
        type LinksOptions,
        look,
        type Look,
        type LookOptions,
        type LookupTable,
        meals,
        mean,
        type MeasureOptions,
        metabolize,
        most,
        motes,
        mount,
        type MountOptions,
        type NavGrid,
        navigate,
        nearest,
        type Nearest,
        type Neighbor,
        neighborCount,
        type Network,
        type Networks,
        neuralPolicy,
        type NeuralPolicyOptions,
        type Newcomers,
        type NodeCounts,
        obey,
        type ObeyOptions,
        type Obstacle,
        onset,
        orca,
        type OrcaOptions,
        type OrderOptions,
        panic,
        param,
        type ParamsFrame,
        parseNetwork,
        type ParseNetworkOptions,
        parseProps,
        part,
        type PassTime,
        type Pixels,
        type Place,
        type Planner,
        type Point,
        pointer,
        polarization,
        type Policy,
        type PopulationStats,
        position3d,
        type PostPixel,
        postStep,
        type PostStep,
        type PostStepOptions,
        prop,
        type PropChanges,
        type PropsOf,
        type PropTexts,
        pursue,
        type Query,
        random,
        randomDirection,
        randomNetwork,
        type RandomNetworkOptions,
        received,
        relief,
        type RenderTarget,
        reproduce,
        type ReproduceOptions,
        repulsor,
        requestDevice,
        ribbons,
        type RibbonsOptions,
        rollout,
        type Rollout,
        type RolloutFrame,
        type RolloutOptions,
        RUNNING,
        seek,
        sees,
        selector,
        send,
        type SendOptions,
        sense,
        separate,
        sequence,
        type Series,
        setPosition,
        setVelocity,
        type Shape,
        shapesProp,
        shockwave,
        type Sim,
        type SimEvent,
        type SimOptions,
        type SimStats,
        type Size,
        smoothRandom,
        splitWorlds,
        type SpriteImage,
        sprites,
        type SpritesOptions,
        steer,
        SUCCESS,
        swarm,
        type SwarmOptions,
        sweep,
        type SweepOptions,
        type SweepTable,
        table,
        type TableValues,
        type Target,
        terrain,
        textProp,
        theirs,
        time,
        torus,
        type TorusOptions,
        total,
        type Trainer,
        type TrainerOptions,
        type TreeNode,
        treePanel,
        type TreePanel,
        type Tunable,
        unit,
        type Value,
        type View,
        type ViewStatus,
        volume,
        vortex,
        wander,
        wave,
        when,
        type Whom,
        write,
    };
}
export declare namespace flockwork_std {
    export {
        agent,
        type Agent,
        agentFrame,
        type AgentFrame,
        agents,
        type AgentShape,
        agentSim,
        type AgentSimConfig,
        type AgentSystem,
        align,
        angle,
        arrive,
        arrived,
        aspect,
        attractor,
        avoid,
        type Baked,
        type Behavior,
        ceiling,
        channel,
        cohere,
        collide,
        type CollideOptions,
        type Color,
        type ColorSpace,
        colorSpaceOptions,
        column,
        type ComposeContext,
        computed,
        contain,
        curlNoise,
        custom,
        d,
        defineShader,
        type Definition,
        type DirectorField,
        drift,
        edge,
        elements,
        evade,
        evenHome,
        field_2 as field,
        FieldSample,
        type FlatShape,
        flee,
        flock,
        flow,
        flowField,
        type FlowField,
        follow,
        force,
        type Force,
        type FrameParams,
        type GoalField,
        grid2d,
        ground,
        type Ground,
        heightMap,
        type HeightMap,
        imageOutline,
        type ImageSource,
        type Input,
        integrator,
        type Kernel,
        type Layout,
        leader,
        limit,
        type LoadContext,
        makeBallCloudInit,
        makeClusterFormationInit,
        makeCpuValueGetter,
        makeEvenScatterInit,
        makeInit,
        makeRestingDirectorInit,
        makeUniformScatterInit,
        motion_2 as motion,
        type NavGrid,
        navigate,
        nearest,
        type Nearest,
        type Neighbor,
        neighborCount,
        obey,
        type ObeyOptions,
        type Obstacle,
        orbit,
        orca,
        type OrcaOptions,
        orientedShapeOptions,
        type Outline,
        over,
        panic,
        param,
        part,
        type PipelineSpec,
        type Place,
        type Planner,
        pointer,
        pointShapeOptions,
        pointSlot,
        position3d,
        prop,
        type PropsOf,
        type PropSpec,
        type PropUi,
        pursue,
        random,
        randomDirection,
        type RawImage,
        readAgentFrame,
        renderAgents,
        repulsor,
        resolveRenderRes,
        seek,
        sense,
        separate,
        shapeField,
        type ShapeField,
        shockwave,
        sim,
        SIZE_REF_RES,
        smoothRandom,
        type SolidShape,
        spawn,
        stableFluid,
        std,
        steer,
        surfaceOf,
        swarmLayout,
        type Target,
        terrain,
        textOutline,
        tgpu,
        theirs,
        time,
        torque,
        type Torque,
        transformColor,
        transformColorSpace,
        type Tunable,
        unit,
        type Value,
        vortex,
        wander,
        wave,
        write,
    };
}
export declare namespace flockwork_shaders {
    export {
        Birds,
        Boids,
        Confetti,
        Constellation,
        Ecosystem,
        Fireworks,
        FloatingParticles,
        MagneticFilings,
        Morph,
        Murmuration,
        NeuralBoids,
        ParticleField,
        ParticleFlow,
        ParticleLife,
        Particles,
        type ParticleShape,
        Ribbons,
        SlimeMould,
        Snow,
    };
}
export declare namespace flockwork_lite {
    export {
        Birds,
        Boids,
        Confetti,
        Constellation,
        createSim,
        type Definition,
        Ecosystem,
        Fireworks,
        FloatingParticles,
        MagneticFilings,
        Morph,
        mount,
        type MountOptions,
        Murmuration,
        NeuralBoids,
        parseProps,
        ParticleField,
        ParticleFlow,
        ParticleLife,
        Particles,
        type ParticleShape,
        type Point,
        type PropChanges,
        type PropsOf,
        requestDevice,
        Ribbons,
        type Sim,
        type SimOptions,
        type Size,
        SlimeMould,
        Snow,
        type View,
        type ViewStatus,
    };
}
export declare namespace flockwork_vite {
    export {
        flockwork_2 as flockwork,
        type PluginOptions,
    };
}
export declare namespace flockwork_element {
    export {
        defineElement,
        type EffectLoader,
        type FlockworkAttributes,
        type FlockworkCanvas,
    };
}
export declare namespace flockwork_react {
    export {
        Flockwork,
        type FlockworkProps,
    };
}
export declare namespace flockwork_three {
    export {
        agentMesh,
        type AgentMesh,
        type AgentMeshOptions,
        type ColumnNodes,
    };
}
export declare namespace flockwork_game {
    export {
        type AgentChanges,
        type AgentConfig,
        type AgentQuery,
        type Agents,
        type AgentStatus,
        type BehaviorConfig,
        createSteering,
        type Fixture,
        type FlockConfig,
        flowField,
        type FlowField,
        type ForceConfig,
        type GameTarget,
        type GoalField,
        grid2d,
        type Ground,
        type Handle,
        heightMap,
        type HeightMap,
        type NavGrid,
        type NearestTarget,
        type ObjectHandle,
        type Obstacle,
        type OrderOptions,
        type Place,
        type Planner,
        presets,
        type RegionConfig,
        requestDevice,
        type SpriteHandle,
        type Steering,
        type SteeringAgent,
        type SteeringEvent,
        type SteeringOptions,
        type Traits,
        type Vector,
    };
}
export declare namespace flockwork_testing {
    export {
        chromiumLaunchOptions,
        findChromium,
        freezeAt,
        type FreezeOptions,
        nodeDevice,
        nodeGpu,
        type NodeGpuOptions,
    };
}
export declare namespace globals {
    namespace svelteHTML {
        interface IntrinsicElements {
            'flockwork-canvas': FlockworkAttributes;
        }
    }
    namespace astroHTML.JSX {
        interface IntrinsicElements {
            'flockwork-canvas': FlockworkAttributes;
        }
    }
}
export declare namespace globals {
    interface HTMLElementTagNameMap {
        'flockwork-canvas': FlockworkCanvas;
    }
}
declare function above(value: string | Tunable, bound: Tunable, options?: Named): TreeNode;
interface Action {
    readonly 'opaque Action': [];
}
interface AdaptiveOptions {
    readonly fps?: number | undefined;
    readonly min?: number | undefined;
}
interface AdvanceOptions {
    readonly draw?: boolean | undefined;
}
declare function advect2d(layout: Layout, options?: Advect2dOptions): Kernel;
interface Advect2dOptions extends Partial<Pick<IntegratorOptions, 'name' | 'forces' | 'store'>> {
    readonly gridN?: number;
    readonly inertiaRate?: Tunable;
    readonly homeRate?: Tunable;
}
declare function agent(id: Tunable): Mover;
interface Agent<D extends Dims = 2> {
    readonly pos: Vec<D>;
    readonly vel: Vec<D>;
    readonly id: number;
    readonly kind: number;
    readonly maxSpeed: number;
    readonly maxForce: number;
    readonly mass: number;
    readonly interval: number;
}
declare const AGENT_SHAPES: readonly [
    'arrow',
    'streak',
    'square',
    'dot',
    'glow'
];
interface AgentBuffers {
    readonly rows: number;
    readonly lag: number;
    readonly columns: Readonly<Record<string, ColumnBuffer>>;
}
interface AgentChanges<D extends Dims = Dims> extends Traits {
    readonly pos?: Place;
    readonly vel?: Place;
    readonly handle?: Handle<D> | null;
}
interface AgentConfig<D extends Dims = Dims> extends AgentChanges<D> {
    readonly id?: number;
}
type AgentData = {
    readonly count: number;
    readonly id: Uint32Array;
    readonly pos: Float32Array;
    readonly vel: Float32Array;
} & Readonly<Record<string, Column>>;
declare namespace agentFrame {
    export {
        cameraRowsYDown,
        createMotionAxis,
        entrainmentFromOmega,
        expDecay,
        fitIsoGrid,
        fitJitteredGrid,
        type MotionMemory,
        omegaFromRotationDeltas,
        pointerToShapeLocal,
        r3SubCellOffset,
        rotationColumns,
        rotationMatrix,
        type ShapePlacement,
        type Xyz,
    };
}
interface AgentFrame {
    readonly dt: number;
    readonly time: number;
    readonly aspect: number;
    readonly pointerSeen: boolean;
    readonly pointerX: number;
    readonly pointerY: number;
    readonly pointerDeltaX: number;
    readonly pointerDeltaY: number;
}
interface AgentInput {
    readonly pos: ArrayLike<number>;
    readonly vel?: ArrayLike<number>;
    readonly [column: string]: ArrayLike<number | string> | number | string | undefined;
}
declare function agentMesh<Props>(renderer: three_webgpu_Renderer, definition: Definition<Props>, options: AgentMeshOptions<NoInfer<Props>>): Promise<AgentMesh<Props>>;
interface AgentMesh<Props> extends Mesh<BufferGeometry, Material> {
    readonly sim: Sim<Props>;
    readonly columns: ColumnNodes;
    advance(seconds: number): number;
    dispose(): void;
}
interface AgentMeshOptions<Props> extends Pick<SimOptions<Props>, 'props' | 'tickRate' | 'maxNeighbors' | 'tier'> {
    readonly geometry: BufferGeometry;
    readonly material: Material | ((columns: ColumnNodes) => Material);
    readonly aspect?: number | undefined;
}
interface AgentOptions {
    readonly maxSpeed?: Tunable;
    readonly maxForce?: Tunable;
    readonly panicSpeed?: Tunable;
    readonly turnRadius?: Tunable;
    readonly ground?: Ground;
    readonly mass?: Tunable;
    readonly tickEvery?: Tunable;
    readonly spawn?: {
        readonly pos?: Input;
        readonly vel?: Input;
        readonly columns?: Readonly<Record<string, Input>>;
    };
    readonly brain?: TreeNode;
    readonly steer?: readonly Behavior[];
    readonly life?: readonly Behavior[];
}
interface AgentQuery extends Omit<Query, 'near' | 'columns'> {
    readonly near?: Place | ArrayLike<number>;
}
declare namespace agents {
    export {
        agentFrame,
        agentSim,
        channel,
        drift,
        field_2 as field,
        force,
        imageOutline,
        integrator,
        makeBallCloudInit,
        makeClusterFormationInit,
        makeEvenScatterInit,
        makeInit,
        makeRestingDirectorInit,
        makeUniformScatterInit,
        motion_2 as motion,
        orientedShapeOptions,
        pointShapeOptions,
        pointSlot,
        renderAgents,
        shapeField,
        spawn,
        stableFluid,
        swarmLayout,
        textOutline,
        torque,
    };
}
interface Agents<D extends Dims = Dims> extends Iterable<SteeringAgent<D>> {
    readonly count: number;
    attractor(config: Omit<RegionConfig, 'panic'>): Fixture<Partial<Omit<RegionConfig, 'panic'>>>;
    repulsor(config: RegionConfig): Fixture<Partial<RegionConfig>>;
    obstacle(shape: Obstacle): Fixture<Obstacle>;
    query(query: AgentQuery): SteeringAgent<D>[];
    order(units: Iterable<SteeringAgent<D>>, options: OrderOptions): void;
}
type AgentShape = (typeof AGENT_SHAPES)[number];
declare function agentSim<ParamsStruct extends d.WgslStruct, Setup = unknown>(given: AgentSimConfig<ParamsStruct, Setup>): {
    readonly simulation: AgentSimConfig & Simulation;
};
interface AgentSimConfig<ParamsStruct extends d.WgslStruct = d.WgslStruct, Setup = unknown> {
    readonly layout: Layout;
    readonly params: ParamsStruct;
    readonly maxAgents?: number;
    readonly countCap?: ByTier<number>;
    readonly maxNeighbors?: number;
    readonly output: {
        readonly key: string;
        readonly name?: string;
        readonly size?: Size | 'canvas';
        readonly format?: 'rgba16float';
    };
    readonly externalKeys?: readonly string[];
    readonly childTexture?: {
        readonly externalKey: string;
    };
    readonly bake: (context: PropContext) => Baked<Setup> | null;
    readonly frame: (sys: AgentSystem<ParamsStruct>, context: PropContext, setup: Setup) => (frameParams: FrameParams) => readonly BakedStep[] | null;
    readonly fragment?: {
        readonly output?: string;
        readonly fallback?: 'transparent' | 'child';
        readonly compose?: Compose;
    };
}
type AgentStatus = 'pending' | 'active' | 'arrived' | 'unreachable' | 'failed' | 'removed';
interface AgentSystem<ParamsStruct extends d.WgslStruct = d.WgslStruct> {
    writeParams(values: ParamValues<ParamsStruct['propTypes']>): void;
    resolveCount(raw: number, min?: number): number;
    frame(request: FrameRequest): readonly BakedStep[];
    remember<Memory extends object>(key: string, initial: Memory): Memory;
    bindExternal(key: string, resource: External): void;
    readonly countCap: number;
    readonly pipelines: Readonly<Record<string, BakedStep>>;
}
interface Agitation {
    readonly rest: Tunable;
    readonly gain: Tunable;
    readonly cool: Tunable;
}
declare function align(options?: NeighborRule): Force;
declare function alignToField(layout: Layout): Torque;
declare const alpha: Channel_2;
declare function analytic3d(layout: Layout, shape: SolidShape): ShapeField;
declare function analyticExtruded(layout: Layout, shape: FlatShape): ShapeField;
declare const angle: Value<number>;
declare function announce(name: string, details?: EventDetails): Action;
type Answer<Given extends Inputs, D extends Dims, Result> = Tunable | Code<(agent: Agent<D>, input: InputValues<Given, D>) => Result>;
type AnyPreset<Given> = Omit<Preset<Given>, 'behaviors'> & {
    readonly behaviors: readonly (ForceConfig | (Given extends {
        behaviors?: readonly (infer Added)[];
    } ? Added : never))[];
};
type AnyProps = Record<string, unknown>;
interface AnyVec {
    readonly 'opaque AnyVec': [];
}
declare function arrivals(target: Target, options: {
    readonly radius: Tunable;
}): EventSource;
declare function arrive(target: Target, options?: ArriveOptions): Force;
declare function arrived(target: Target, options: {
    readonly radius: Tunable;
}): Value<number>;
interface ArriveOptions extends BehaviorOptions {
    readonly slowRadius?: Tunable;
}
declare function arrows(options?: VolumeLookOptions): Look;
declare const aspect: Value<number>;
interface AtRest {
    readonly pos: Value;
    readonly vel: 0;
}
declare function attractor(target: Target, options: RegionOptions): Force;
declare function avoid(obstacles: readonly Obstacle[] | (() => readonly Obstacle[]) | never, options?: AvoidOptions): Force;
interface AvoidOptions extends BehaviorOptions {
    readonly radius?: Tunable;
    readonly lookAhead?: Tunable;
    readonly solid?: boolean | Tunable;
}
interface Baked<Setup = unknown> {
    readonly pipelines: Readonly<Record<string, PipelineSpec>>;
    readonly program: readonly string[];
    readonly initStep?: string;
    readonly outputSize?: Size | 'canvas';
    readonly bindNow?: Readonly<Record<string, External>>;
    readonly setup?: Setup;
}
interface BakedStep {
    readonly 'opaque Step': [];
}
declare function ball(options?: BallOptions): AtRest;
interface BallOptions {
    readonly radius?: Tunable;
    readonly zSquash?: Tunable;
}
declare function become(kind: string): Action;
type Behavior = Force | Action;
type BehaviorConfig = Forces<GameTarget | NearestTarget> | CrowdConfig;
interface BehaviorOptions {
    readonly weight?: Tunable | undefined;
    readonly priority?: number | undefined;
}
declare function below(value: string | Tunable, bound: Tunable, options?: Named): TreeNode;
declare const Birds: Definition<SwarmProps<{
    readonly count: PropSpec<number>;
    readonly colorA: PropSpec<string>;
    readonly colorB: PropSpec<string>;
    readonly size: PropSpec<number>;
    readonly speed: PropSpec<number>;
    readonly flap: PropSpec<number>;
    readonly cohesion: PropSpec<number>;
    readonly shyness: PropSpec<number>;
    readonly seed: PropSpec<number>;
}>>;
declare const births: OfKind;
declare function bloom(options?: BloomOptions): PostStep;
interface BloomOptions {
    readonly strength?: Tunable;
    readonly radius?: Tunable;
    readonly threshold?: Tunable;
}
declare const blue: Channel_2;
interface BodyOptions {
    readonly shape?: AgentShape;
    readonly size?: Tunable | CssLength;
    readonly radius?: Tunable;
    readonly minSize?: CssLength;
    readonly scale?: Tunable;
    readonly brightness?: Tunable;
}
interface BodyOptions_2 {
    readonly radius: Tunable;
    readonly maxRadius?: Tunable;
}
interface BodyOptions_3 {
    readonly radius?: number | undefined;
}
declare const Boids: Definition<Values<{
    count: PropSpec<number>;
    colorA: PropSpec<string>;
    colorB: PropSpec<string>;
    colorSpace: PropSpec<"hsl" | "hsv" | "lch" | "linear" | "oklab" | "oklch">;
    agentShape: PropSpec<"arrow" | "dot" | "glow" | "square" | "streak">;
    size: PropSpec<number>;
    trails: PropSpec<number>;
    speed: PropSpec<number>;
    separation: PropSpec<number>;
    alignment: PropSpec<number>;
    cohesion: PropSpec<number>;
    perception: PropSpec<number>;
    whim: PropSpec<number>;
    cursorMode: PropSpec<"attract" | "none" | "repel">;
    cursorStrength: PropSpec<number>;
    seed: PropSpec<number>;
}>>;
interface Bounds {
    readonly min?: number | undefined;
    readonly max?: number | undefined;
    readonly integer?: boolean | undefined;
}
declare function byAge(values: readonly Tunable[]): Value<number>;
declare function byKind(values: Readonly<Record<string, Tunable>>, otherwise?: Tunable): Value<number>;
declare function byKind(values: Readonly<Record<string, Input>>, otherwise?: Input): Value;
declare function byMode(mode: ChannelName | number): Channel_2;
type ByProps<Option, Props> = Option | ((props: Props) => Option);
type ByTier<Value> = Readonly<Record<Tier, Value>>;
type ByWorld = Readonly<Record<string, readonly (number | boolean)[]>>;
declare function camera(options?: CameraOptions): LookCamera;
declare function cameraControls<Props>(canvas: HTMLCanvasElement, view: View<Props>, options: CameraControlsOptions<keyof NoInfer<Props> & string>): () => void;
interface CameraControlsOptions<Key extends string = string> {
    readonly zoom?: Key;
    readonly zoomRange?: readonly [
        least: number,
        greatest: number
    ];
    readonly center?: readonly [
        x: Key,
        y: Key
    ];
    readonly yaw?: Key;
    readonly pitch?: Key;
}
interface CameraOptions {
    readonly zoom?: Tunable;
    readonly scale?: Tunable;
    readonly lookAt?: readonly [
        x: Tunable,
        y: Tunable,
        z?: Tunable
    ];
    readonly follow?: Tunable;
    readonly center?: readonly [
        x: Tunable,
        y: Tunable
    ];
    readonly yaw?: Tunable;
    readonly pitch?: Tunable;
    readonly roll?: Tunable;
    readonly orbit?: Tunable;
    readonly perspective?: Tunable;
}
declare function cameraRowsYDown(rx: number, ry: number, rz: number): {
    rowX: d.v4f;
    rowY: d.v4f;
    rowZ: d.v4f;
};
type CanvasAttributes = Omit<CanvasHTMLAttributes<HTMLCanvasElement>, 'onError' | 'width' | 'height'>;
interface CanvasLocator {
    evaluate(inPage: (element: HTMLElement, argument: string) => Promise<void>, argument: string): Promise<unknown>;
}
declare function ceiling(height: Tunable, options?: ClearanceOptions): Force;
interface Cells {
    readonly cols: number;
    readonly rows: number;
    readonly open: Uint8Array;
}
declare namespace channel {
    export {
        alpha,
        blue,
        byMode,
        type Channel_2 as Channel,
        type ChannelName,
        green,
        luminance,
        luminanceInverted,
        red,
        saturation,
    };
}
type Channel = keyof typeof CHANNELS;
type Channel_2 = TgpuFn<(color: d.Vec4f) => d.F32>;
type ChannelName = keyof typeof CHANNELS_2;
declare const CHANNELS: {
    brightness: number[];
    red: number[];
    green: number[];
    blue: number[];
    alpha: number[];
};
declare const CHANNELS_2: {
    luminance: string;
    luminanceInverted: string;
    red: string;
    green: string;
    blue: string;
    saturation: string;
    alpha: string;
};
interface ChaseOptions extends TargetOptions {
    readonly prediction?: Tunable;
}
declare const CHILD_FITS: readonly [
    'cover',
    'contain',
    'fill'
];
type ChildFit = (typeof CHILD_FITS)[number];
type ChildSource = ImageSource | RawImage | GPUTexture | SomeDefinition | NestedEffect;
declare function chromiumLaunchOptions(executablePath?: string | undefined): {
    executablePath?: string;
    args: string[];
};
declare function classicPolicy(options?: ClassicPolicyOptions): Force;
interface ClassicPolicyOptions extends PolicyOptions {
    readonly separationDistance?: Tunable | undefined;
    readonly separationWeight?: Tunable | undefined;
    readonly alignmentWeight?: Tunable | undefined;
    readonly cohesionWeight?: Tunable | undefined;
    readonly noiseScale?: Tunable | undefined;
}
declare class ClearanceMap {
    readonly cols: number;
    readonly rows: number;
    readonly open: Uint8Array;
    readonly span: number;
    constructor(cells: Cells, span: number);
    update(col: number, row: number): void;
    static spanOf(body: number): number;
    center(node: number): Pair;
    nearest([x, y]: Pair, within?: number, accept?: (node: number) => boolean): number;
    nearestIn(node: number, [x, y]: Pair, body: number): Pair;
}
interface ClearanceOptions extends BehaviorOptions {
    readonly clearance?: Tunable;
    readonly lookAhead?: Tunable;
}
declare function climb(field: {
    gradient(radius?: Tunable): Value<AnyVec>;
}, options?: ClimbOptions): Force;
interface ClimbOptions extends BehaviorOptions {
    readonly radius?: Tunable;
}
interface ClusterOptions {
    readonly agentsPerCluster?: number;
    readonly minClusters?: number;
    readonly maxClusters?: number;
}
declare function clusters(options?: ClusterOptions): {
    readonly pos: Value<d.v2f>;
    readonly vel: Value<d.v2f>;
};
type Code<Signature> = Signature | string;
interface CodeOptions<Given extends Inputs, D extends Dims> {
    readonly name: string;
    readonly inputs?: Given;
    readonly dims?: D;
    readonly uses?: Readonly<Record<string, unknown>>;
}
interface CodeOptions_2<Given extends Inputs, D extends Dims> {
    readonly name: string;
    readonly inputs?: Given;
    readonly dims?: D;
    readonly uses?: Readonly<Record<string, unknown>>;
}
declare function cohere(options?: NeighborRule): Force;
declare function collide(options: CollideOptions): Action;
type CollideOptions = BodyOptions_2;
interface Color {
    readonly x: number;
    readonly y: number;
    readonly z: number;
    readonly w: number;
}
declare const COLOR_SPACES: readonly [
    'linear',
    'oklch',
    'oklab',
    'hsl',
    'hsv',
    'lch'
];
type ColorSpace = (typeof COLOR_SPACES)[number];
declare const colorSpaceOptions: readonly {
    label: string;
    value: ColorSpace;
}[];
declare function column<Type extends d.AnyWgslData = d.F32>(key: string, options?: {
    readonly type?: Type;
}): Value<Held<NoInfer<Type>>>;
type Column = Float32Array | Uint32Array | Int32Array;
interface ColumnBuffer {
    readonly buffer: GPUBuffer;
    readonly offset: number;
    readonly stride: number;
    readonly format: GPUVertexFormat;
}
type ColumnNodes = Readonly<Record<string, Node<'float'>>>;
type ColumnValues = Readonly<Record<string, number | ArrayLike<number>>>;
declare function compose(code: Compose): PostStep;
type Compose = Code<(field: d.v4f, ctx: ComposeContext) => d.v4f>;
interface ComposeContext {
    readonly uv: d.v2f;
    readonly child: d.v4f;
    readonly aspect: number;
    readonly time: number;
    readonly lag: number;
}
interface CompositeOptions extends Named {
    readonly memory?: boolean;
}
declare function computed(given: readonly Tunable[], compute: (...values: number[]) => number): Value<number>;
declare function condition<const Given extends Inputs = Record<never, never>, D extends Dims = 2>(options: CodeOptions<Given, D> & {
    readonly test: Answer<Given, D, boolean>;
}): TreeNode;
declare const Confetti: Definition<SwarmProps<{
    readonly count: {
        readonly min?: number | undefined;
        readonly max?: number | undefined;
        readonly integer?: boolean | undefined;
        readonly default: number;
        readonly defaultByGpu?: Readonly<Partial<Record<GpuClass, number>>>;
        readonly transform?: (value: number) => unknown;
        readonly load?: (transformed: never, context?: LoadContext) => Promise<unknown> | undefined;
        readonly compileTime?: boolean;
        readonly compileTimeWhen?: (previous: number, next: number) => boolean;
        readonly variants?: readonly number[];
        readonly choices?: readonly number[];
        readonly ui?: PropUi | undefined;
        readonly description: "The pieces in the air at the start. Give 0 to wait for a click.";
    };
    readonly burst: PropSpec<number>;
    readonly clicks: {
        readonly default: true;
        readonly description: "Whether a click or a tap throws a burst.";
    };
    readonly fire: {
        readonly default: 0;
        readonly ui: undefined;
        readonly description: "Each change of this number throws a burst from the origin.";
    };
    readonly originX: PropSpec<number>;
    readonly originY: PropSpec<number>;
    readonly rain: PropSpec<number>;
    readonly power: PropSpec<number>;
    readonly gravity: PropSpec<number>;
    readonly lifetime: PropSpec<number>;
    readonly size: PropSpec<number>;
    readonly seed: PropSpec<number>;
    readonly colorA: PropSpec<string>;
    readonly colorB: PropSpec<string>;
    readonly colorC: PropSpec<string>;
    readonly colorD: PropSpec<string>;
    readonly colorE: PropSpec<string>;
}>>;
declare const Constellation: Definition<SwarmProps<{
    readonly count: PropSpec<number>;
    readonly colorA: PropSpec<string>;
    readonly colorB: PropSpec<string>;
    readonly size: PropSpec<number>;
    readonly glow: PropSpec<number>;
    readonly twinkle: PropSpec<number>;
    readonly reach: PropSpec<number>;
    readonly lineWidth: PropSpec<number>;
    readonly lineOpacity: PropSpec<number>;
    readonly speed: PropSpec<number>;
    readonly pointerReach: PropSpec<number>;
    readonly seed: PropSpec<number>;
}>>;
declare function contain(options?: ContainOptions): Force;
declare function containment(layout: Layout, options: ContainmentOptions): Force;
interface ContainmentOptions {
    readonly field: ShapeField | DistanceFunction;
    readonly gradEps?: number;
    readonly wall?: {
        readonly featherFrom: Tunable;
        readonly featherTo: Tunable;
        readonly base: Tunable;
        readonly springK: Tunable;
    };
    readonly recall?: Pull;
    readonly homing?: Pull;
    readonly entrainment?: {
        readonly featherHalf: Tunable;
    };
}
interface ContainOptions extends BehaviorOptions {
    readonly min?: Place | readonly Tunable[] | Value<AnyVec>;
    readonly max?: Place | readonly Tunable[] | Value<AnyVec>;
    readonly margin?: Tunable;
}
declare function createMotionAxis(argument1?: {
    readonly smoothing?: number;
    readonly teleport?: number;
}, memory?: MotionMemory): {
    update(x: number, y: number): {
        x: number;
        y: number;
    };
};
declare function createSim<Props>(device: GPUDevice, definition: Definition<Props>, options?: SimOptions<NoInfer<Props>>): Promise<Sim<Props>>;
declare function createSteering(device: GPUDevice, options?: SteeringOptions): Promise<Steering>;
declare function createTrainer<Props>(device: GPUDevice, definition: Definition<Props>, options: TrainerOptions<NoInfer<Props>>): Promise<Trainer>;
type CrowdConfig = Of<'obey', {
    radius: number;
    grid?: NavGrid;
}> | Readonly<{
    kind: 'collide';
    radius: number;
}> | Readonly<{
    kind: 'orca';
    radius: number;
} & Partial<Record<'horizon' | 'range' | 'nearest' | 'giveWay' | 'timeGap' | 'sidestep', number>>>;
type CssLength = `${number}px`;
declare function curlNoise(options?: CurlNoiseOptions): Force;
interface CurlNoiseOptions extends BehaviorOptions {
    readonly size?: Tunable;
    readonly strength?: Tunable;
    readonly rate?: Tunable;
}
declare function cursorGust(layout: Layout): Force;
declare function cursorInView(layout: Layout, options?: {
    readonly perspK?: Tunable;
}): Force;
declare function cursorSteer(layout: Layout): Force;
declare function cursorXY(layout: Layout): Force;
declare function custom<const Given extends Inputs = Record<never, never>, D extends Dims = 2>(force: Code<(agent: Agent<D>, input: InputValues<Given, D>) => Vec<D>>, options?: CustomOptions<Given>): Force;
declare function custom_2(layout: Layout, distance: Code<(p: d.v3f) => number>): ShapeField;
interface CustomOptions<Given extends Inputs> extends BehaviorOptions {
    readonly name?: string | undefined;
    readonly inputs?: Given;
}
declare function cycle(rate: Tunable): Value<number>;
declare const deaths: OfKind;
type DeclaredProps<Given> = {
    count: number;
    seed: number;
} & {
    -readonly [Key in keyof Given]: Given[Key] extends {
        readonly default: infer Default;
    } ? keyof PropSpec<never> extends keyof Given[Key] ? Default : Widened<Default> : Widened<Given[Key]>;
};
declare function defineElement(effects?: Readonly<Record<string, Effect_2 | EffectLoader>>): void;
declare function defineShader<Props = Record<never, never>>(definition: Omit<Definition<Props>, 'props'> & {
    readonly props?: PropSpecs<Props>;
}): Definition<Props>;
interface Definition<Props = AnyProps> {
    readonly name: string;
    readonly description?: string;
    readonly usesPointer?: boolean;
    onClick?(sim: Sim<NoInfer<Props>>, point: Point): unknown;
    readonly poster?: () => string;
    readonly props: PropSpecs<Props>;
    readonly simulation: PublicSimulation;
}
declare function deposit(on: Field, options?: {
    readonly rate?: Tunable;
}): Action;
declare function die(): Action;
type Dims = 2 | 3;
declare function dipoleOrRadial(layout: Layout): Value<d.InferGPU<typeof FieldSample>>;
type DirectorField = Value<d.InferGPU<typeof FieldSample>>;
type DistanceFunction = TgpuFn<(point: d.Vec3f) => d.F32>;
declare function doing(...behaviors: WithOptions<Behavior, DoingOptions>): TreeNode;
interface DoingOptions extends Named {
    readonly halt?: readonly Behavior[];
}
type Drawable = HTMLImageElement | HTMLVideoElement | HTMLCanvasElement | OffscreenCanvas | ImageBitmap | VideoFrame;
declare namespace drift {
    export {
        variedHeading,
    };
}
declare function drift_2(options: Own<Drift2dOptions>): Motion;
declare function drift2d(layout: Layout, options: Drift2dOptions): Kernel;
interface Drift2dOptions extends Partial<Pick<IntegratorOptions, 'name' | 'forces' | 'store'>> {
    readonly drift: Force;
    readonly gust?: Force;
}
declare function eat(prey: Nearest, options?: EatOptions): Action;
interface EatOptions {
    readonly radius?: Tunable;
    readonly gain?: Tunable;
    readonly energy?: Tunable;
}
declare const Ecosystem: Definition<SwarmProps<{
    readonly count: {
        readonly min?: number | undefined;
        readonly max?: number | undefined;
        readonly integer?: boolean | undefined;
        readonly default: number;
        readonly defaultByGpu?: Readonly<Partial<Record<GpuClass, number>>>;
        readonly transform?: (value: number) => unknown;
        readonly load?: (transformed: never, context?: LoadContext) => Promise<unknown> | undefined;
        readonly compileTime?: boolean;
        readonly compileTimeWhen?: (previous: number, next: number) => boolean;
        readonly variants?: readonly number[];
        readonly choices?: readonly number[];
        readonly description: "How many animals there are at first. A change starts afresh.";
        readonly ui: {
            readonly type?: 'range' | 'select' | 'color' | 'text' | 'toggle' | 'matrix';
            readonly min?: number;
            readonly step?: number;
            readonly log?: boolean;
            readonly options?: readonly {
                readonly label: string;
                readonly value: string | number;
            }[];
            readonly label?: string;
            readonly group?: string;
            readonly max: 1000000;
        };
    };
    readonly seed: PropSpec<number>;
    readonly growth: PropSpec<number>;
    readonly size: PropSpec<number>;
    readonly minnowColor: PropSpec<string>;
    readonly boltColor: PropSpec<string>;
    readonly restColor: PropSpec<string>;
    readonly huntColor: PropSpec<string>;
    readonly mossColor: PropSpec<string>;
}>>;
declare function edge(options: EdgeOptions): Force;
interface EdgeOptions extends BehaviorOptions {
    readonly grid?: NavGrid | never;
    readonly ground?: Ground | never;
    readonly maxSlope?: Tunable;
    readonly minHeight?: Tunable;
    readonly radius?: Tunable;
    readonly lookAhead?: Tunable;
}
type Edges = (typeof EDGES)[number];
declare const EDGES: readonly [
    'bounce',
    'wrap',
    'torus',
    'open'
];
type Effect<Specs> = Definition<Values<Specs>>;
type Effect_2 = Pick<Definition, 'name' | 'simulation'>;
type EffectLoader = () => Promise<Effect_2 | {
    readonly default: Effect_2;
}>;
declare function elements(selector: string, options?: ElementsOptions): never;
interface ElementsOptions {
    readonly margin?: number;
    readonly fit?: 'auto' | 'box' | 'text';
    readonly optional?: boolean;
}
declare function emitter(options: EmitterOptions): Emitter;
interface Emitter {
}
interface EmitterOptions {
    readonly rate?: Tunable;
    readonly burst?: Tunable;
    readonly on?: 'start' | 'click' | 'death' | Prop;
    readonly every?: Tunable;
    readonly at?: Target;
    readonly to?: Target;
    readonly radius?: Tunable;
    readonly parent?: string;
    readonly speed?: Range;
    readonly direction?: Input;
    readonly spread?: Tunable;
    readonly vel?: Input;
    readonly inheritVelocity?: Tunable;
    readonly lifetime?: Range;
    readonly kind?: string;
    readonly columns?: Readonly<Record<string, Input>>;
    readonly inheritColumns?: readonly string[];
}
declare function entrainmentFromOmega(omega: Xyz | null, argument2: {
    readonly cap: number;
    readonly gainRate: number;
    readonly gainMax: number;
}): {
    omegaX: number;
    omegaY: number;
    omegaZ: number;
    entrain: number;
};
declare function evade(target: Target, options?: ChaseOptions): Force;
declare function evenHome(): Value<d.v2f>;
interface EventDetails {
    readonly other?: Nearest;
    readonly value?: Tunable;
}
interface EventLog {
    readonly events: SimEvent[];
    readonly dropped: number;
}
interface EventSource {
}
declare function expDecay(rate: number, dt: number): number;
declare function extend<Props, const Given extends Readonly<Record<string, SwarmProp>> = Record<never, never>>(effect: Definition<Props>, extension: Extension<Given, NoInfer<Props>>): Definition<Props & DeclaredProps<Omit<Given, keyof Props>>>;
interface Extension<Given, Props> extends Pick<SwarmOptions<never>, 'measures' | 'series' | 'events' | 'maxEvents'> {
    readonly name?: string;
    readonly steer?: ByProps<readonly Behavior[], Props & DeclaredProps<Given>>;
    readonly emitters?: readonly Emitter[];
    readonly look?: ByProps<Look, Props & DeclaredProps<Given>>;
    readonly props?: Given;
}
type External = GPUBuffer | GPUTexture | GPUTextureView | GPUSampler | Float32Array<ArrayBuffer> | Uint32Array<ArrayBuffer> | Int32Array<ArrayBuffer>;
declare const FAILURE = 0;
declare function field(options?: FieldOptions): Field;
interface Field extends FieldSpec {
    readonly level: Value<number>;
    at(place: Value<AnyVec | d.v2f> | readonly [
        Tunable,
        Tunable
    ]): Value<number>;
    gradient(radius?: Tunable): Value<AnyVec>;
}
declare namespace field_2 {
    export {
        dipoleOrRadial,
        jitteredGridHome,
    };
}
interface FieldData {
    readonly width: number;
    readonly height: number;
    readonly data: Float32Array;
}
interface FieldOptions {
    readonly name?: string;
    readonly size?: number | readonly [
        number,
        number
    ];
    readonly regrow?: Tunable;
    readonly max?: Tunable;
    readonly start?: Tunable;
    readonly decay?: Tunable;
    readonly diffuse?: Tunable;
    readonly colors?: readonly Paint[];
    readonly full?: Tunable;
}
declare const FieldSample: d.WgslStruct<{
    rhat: d.Vec2f;
    strength: d.F32;
    phi: d.F32;
}>;
interface FieldSpec {
    readonly name: string;
    readonly width: number;
    readonly height: number;
    readonly rules: Readonly<Record<'regrow' | 'max' | 'start' | 'decay' | 'diffuse' | 'full', Value>>;
    readonly colors: readonly Paint[];
}
declare function fill(layout: Layout, options: FillOptions): Force;
interface FillOptions {
    readonly field: ShapeField | DistanceFunction;
    readonly halfSize?: readonly [
        Tunable,
        Tunable,
        Tunable
    ];
    readonly stiffness?: Tunable;
    readonly tries?: number;
}
declare function findChromium(...fallbacks: string[]): string | undefined;
declare const Fireworks: Effect<typeof specs>;
declare function fitIsoGrid(count: number, aspect: number, min?: number, max?: number): {
    w: number;
    h: number;
};
declare function fitJitteredGrid(count: number, domainX: number, overscan?: number): {
    cols: number;
    cellW: number;
    cellH: number;
};
interface Fixture<Changes> {
    set(changes: Changes): void;
    remove(): void;
}
declare const FLAT_SHAPES: {
    circleSDF: {
        params: readonly FlatParam[];
        code: string;
    };
    polygonSDF: {
        params: readonly FlatParam[];
        code: string;
    };
    starSDF: {
        params: readonly FlatParam[];
        code: string;
    };
    flowerSDF: {
        params: readonly FlatParam[];
        code: string;
    };
    ringSDF: {
        params: readonly FlatParam[];
        code: string;
    };
    crossSDF: {
        params: readonly FlatParam[];
        code: string;
    };
    roundedRectSDF: {
        params: readonly FlatParam[];
        code: string;
    };
    ellipseSDF: {
        params: readonly FlatParam[];
        code: string;
    };
    vesicaSDF: {
        params: readonly FlatParam[];
        code: string;
    };
    crescentSDF: {
        params: readonly FlatParam[];
        code: string;
    };
    trapezoidSDF: {
        params: readonly FlatParam[];
        code: string;
    };
    parallelogramSDF: {
        params: readonly FlatParam[];
        code: string;
    };
    heartSDF: {
        params: readonly FlatParam[];
        code: string;
    };
    teardropSDF: {
        params: readonly FlatParam[];
        code: string;
    };
    arcSDF: {
        params: readonly FlatParam[];
        code: string;
    };
};
type FlatParam = 'sides' | 'innerRatio' | 'height' | 'offset' | 'aperture';
type FlatShape = keyof typeof FLAT_SHAPES;
declare function flatShapes(): FlatShape[];
declare function flee(target: Target, options?: TargetOptions): Force;
declare const FloatingParticles: Definition<Values<{
    count: PropSpec<number>;
    particleColor: PropSpec<string>;
    shape: PropSpec<"dot" | "glow" | "square">;
    particleSize: PropSpec<number>;
    softness: PropSpec<number>;
    speed: PropSpec<number>;
    angle: PropSpec<number>;
    speedVariance: PropSpec<number>;
    angleVariance: PropSpec<number>;
    randomness: PropSpec<number>;
    twinkle: PropSpec<number>;
    cursorStrength: PropSpec<number>;
    seed: PropSpec<number>;
}>>;
declare function flock(options?: FlockOptions): Force;
interface FlockConfig extends Traits {
    readonly id?: number;
    readonly pos?: Place | ((index: number) => Place);
    readonly vel?: Place | ((index: number) => Place);
}
declare function flocking(layout: Layout, options?: {
    readonly maxAgents?: number;
}): Force;
interface FlockOptions extends NeighborRule {
    readonly separation?: Tunable;
    readonly alignment?: Tunable;
    readonly cohesion?: Tunable;
    readonly separationRadius?: Tunable;
}
declare function Flockwork<Props>(given: FlockworkProps<Props>): ReactElement;
declare function flockwork_2(options?: PluginOptions): Plugin;
interface FlockworkAttributes {
    effect?: Effect_2 | string | undefined;
    props?: Readonly<AnyProps> | undefined;
    child?: ChildSource | null | undefined;
    paused?: boolean | '' | undefined;
    adaptive?: boolean | '' | undefined;
    fallback?: string | undefined;
    'child-fit'?: ChildFit | undefined;
    tier?: 'desktop' | 'mobile' | undefined;
    [attribute: string]: unknown;
}
interface FlockworkCanvas extends HTMLElement {
    effect: Effect_2 | string | undefined;
    props: Readonly<AnyProps> | undefined;
    child: ChildSource | null | undefined;
    paused: boolean;
    readonly view: View | undefined;
}
interface FlockworkProps<Props> extends Omit<MountOptions<NoInfer<Props>>, 'autoplay'>, CanvasAttributes {
    readonly effect: Definition<Props>;
    readonly paused?: boolean | undefined;
    readonly ref?: Ref<HTMLCanvasElement> | undefined;
}
declare function flow(field: FlowField | never, options?: FlowOptions): Force;
declare function flowField(options: FlowFieldOptions): FlowField & {
    refresh(): void;
};
interface FlowField {
    readonly 'opaque FlowField': [];
}
interface FlowFieldOptions extends LatticeOptions {
    readonly direction: (x: number, y: number) => Spot | null | undefined;
}
interface FlowOptions extends BehaviorOptions {
    readonly response?: Tunable;
    readonly solid?: boolean | Tunable;
}
declare function fluid(options?: Own<Advect2dOptions> & FluidOptions): Motion;
interface FluidOptions {
    readonly gridN?: number;
    readonly cycles?: number;
}
declare function follow(points: readonly Place[] | never, options?: FollowOptions): Force;
interface FollowOptions extends RouteOptions {
    readonly loop?: boolean;
}
declare namespace force {
    export {
        containment,
        cursorGust,
        cursorInView,
        cursorSteer,
        cursorXY,
        fill,
        flocking,
        gravity,
        pressure,
        turbulence,
        wallBank,
        wallTurn,
    };
}
type Force = Value<AnyVec | d.v2f | d.v3f>;
type ForceConfig = Forces<GameTarget>;
type Forces<Target> = Of<'seek' | 'flee', {
    target: Target;
    radius?: number;
}> | Of<'arrive', {
    target: Target;
    slowRadius?: number;
}> | Of<'pursue' | 'evade', {
    target: Target;
    radius?: number;
    prediction?: number;
}> | Of<'wander', {
    spread?: number;
    rate?: number;
}> | Of<'follow', {
    points: readonly Place[];
    loop?: boolean;
    reach?: number;
}> | Of<'separate' | 'align' | 'cohere', NeighborOptions> | Of<'flock', NeighborOptions & Partial<Record<'separation' | 'alignment' | 'cohesion' | 'separationRadius', number>>> | Of<'avoid', {
    radius?: number;
    lookAhead?: number;
    solid?: boolean;
}> | Of<'terrain', {
    ground: Ground;
    clearance?: number;
    lookAhead?: number;
}> | Of<'ceiling', {
    height: number;
    clearance?: number;
    lookAhead?: number;
}> | Of<'contain', {
    min: Place;
    max: Place;
    margin?: number;
}> | Of<'edge', {
    grid?: NavGrid;
    ground?: Ground;
} & Partial<Record<'maxSlope' | 'minHeight' | 'radius' | 'lookAhead', number>>> | Of<'leader', {
    target: Target;
    behind?: number;
}> | Of<'navigate', {
    target: GameTarget;
    grid: Planner;
    radius?: number;
    reach?: number;
    solid?: boolean;
}> | Of<'flow', {
    field: FlowField;
    response?: number;
    solid?: boolean;
}> | Of<'custom', {
    force: string | ((...args: never[]) => unknown);
    name?: string;
    inputs?: Record<string, number | GameTarget>;
}>;
declare function forces3d(layout: Layout, options: Forces3dOptions): Kernel;
interface Forces3dOptions extends Pick<IntegratorOptions, 'name' | 'forces' | 'maxSpeed' | 'store'> {
    readonly posClamp?: number;
}
interface ForceTraits extends Traits {
    readonly behaviors?: readonly ForceConfig[];
}
declare const FORMAT = "flockwork-network";
declare function formation(shapes: Shape | Prop | readonly (Shape | Prop)[], options?: FormationOptions): Formation;
interface Formation extends Value<AnyVec> {
    readonly place: Value<AnyVec>;
    readonly color: Value<d.v4f>;
    readonly spacing: Value<number>;
    readonly depth: Value<number>;
    readonly transit: Value<number>;
}
interface FormationOptions extends BehaviorOptions {
    readonly progress?: Tunable;
    readonly rate?: Tunable;
    readonly stagger?: Tunable;
    readonly at?: Target;
    readonly size?: readonly [
        width: Tunable,
        height: Tunable
    ];
    readonly spin?: Tunable;
    readonly tilt?: Tunable;
    readonly stiffness?: Tunable;
    readonly colors?: readonly Paint[];
}
interface FrameParams {
    readonly dt: number;
    readonly tick: number;
    readonly size: Size;
    readonly pointer: Point | null;
    readonly previousPointer: Point | null;
}
interface FrameRequest {
    readonly count: number;
    readonly reseed?: number;
    readonly grid?: Size;
}
declare function freezeAt(locator: CanvasLocator, tick: number, options?: FreezeOptions): Promise<void>;
interface FreezeOptions {
    readonly pointer?: Point | undefined;
    readonly drawn?: number | undefined;
    readonly snapshot?: Uint8Array | undefined;
}
declare function fresh(intent: {
    readonly name: string;
    readonly age: Value<number>;
}, seconds: Tunable, options?: Named): TreeNode;
type GameTarget = Located | (() => Located | null | undefined);
interface Generation {
    readonly generation: number;
    readonly mean: number;
    readonly best: number;
    readonly seeds: readonly number[];
    readonly network: Network;
}
type Goal = Spot | null | (() => Spot | null | undefined);
type GoalField = GridFlowField<NavGrid>;
interface GoalFieldOptions extends BodyOptions_3 {
    readonly cost?: ((col: number, row: number) => number) | undefined;
}
type GpuClass = 'strong' | 'modest' | 'mobile' | 'software';
declare function gravity(layout: Layout): Force;
declare function graze(from: Field, options?: {
    readonly rate?: Tunable;
    readonly gain?: Tunable;
}): Action;
declare const green: Channel_2;
declare function grid2d(options: GridOptions): NavGrid;
declare class GridFlowField<Grid extends WallGrid = WallGrid> extends Opaque {
    readonly grid: Grid;
    readonly radius: number;
    target: Goal;
    constructor(grid: Grid, clearance: () => ClearanceMap, target: Goal, argument4: GoalFieldOptions);
    get goal(): {
        x: number;
        y: number;
    } | null;
    distance(from: Spot): number;
    lastDistance(from: Spot): number;
}
interface GridOptions extends LatticeOptions {
    readonly walkable?: ((col: number, row: number) => unknown) | ArrayLike<unknown> | undefined;
}
declare function ground(surface: Ground | never): Force;
type Ground = HeightMap | number;
type Handle<D extends Dims = Dims> = D extends 3 ? ObjectHandle : SpriteHandle;
declare function heightMap(options: HeightMapOptions): HeightMap;
interface HeightMap {
    at(x: number, z: number): number;
    refresh(): void;
}
interface HeightMapOptions extends LatticeOptions {
    readonly height: ((x: number, z: number) => number) | ArrayLike<number>;
}
type Held<Type> = Type extends 'vec' ? AnyVec : d.InferGPU<Type>;
declare function histogram(of: string | Tunable | Field, options: HistogramOptions): Value;
interface HistogramOptions extends MeasureOptions {
    readonly min: number;
    readonly max: number;
    readonly bins?: number;
}
declare function imageLevels<const Name extends string>(name: Name, image: ImageSource | RawImage, options?: {
    readonly channel?: Channel;
}): ImageLevels<Name>;
interface ImageLevels<Name extends string = string> {
    readonly props: Readonly<Record<Name, PropSpec<ImageSource | RawImage>>>;
    readonly level: Value<number>;
    at(place: Value<AnyVec | d.v2f> | readonly [
        Tunable,
        Tunable
    ]): Value<number>;
}
declare function imageOutline(source: ImageSource | RawImage, options?: OutlineFit): Promise<Outline>;
type ImageSource = Drawable | Blob | URL | string;
type InDims<T, D extends Dims> = T extends AnyVec ? Vec<D> : T;
type Input = number | Value | readonly Tunable[];
type Inputs = Readonly<Record<string, Input>>;
type InputValue<Given, D extends Dims> = Given extends number ? number : Given extends Value<infer T> ? InDims<T, D> : Given extends {
    length: 2;
} ? d.v2f : Given extends {
    length: 3;
} ? d.v3f : d.v4f;
type InputValues<Given extends Inputs, D extends Dims = 2> = {
    [Key in keyof Given]: InputValue<Given[Key], D>;
};
declare namespace integrator {
    export {
        advect2d,
        drift2d,
        forces3d,
        motion,
        orientation2d,
        relief_2 as relief,
        steering2d,
    };
}
interface IntegratorOptions {
    readonly name?: string | undefined;
    readonly dims?: Dims;
    readonly forces: readonly Behavior[];
    readonly blend?: 'sum' | 'priority' | undefined;
    readonly world?: World | undefined;
    readonly edges?: Edges | undefined;
    readonly restitution?: Tunable | undefined;
    readonly dt?: Tunable;
    readonly maxSpeed?: Tunable;
    readonly panicSpeed?: Tunable | undefined;
    readonly maxForce?: Tunable;
    readonly mass?: Tunable | undefined;
    readonly tickEvery?: Tunable | undefined;
    readonly cruiseFloor?: Tunable | undefined;
    readonly drag?: Tunable;
    readonly flow?: Force;
    readonly agitation?: Agitation | undefined;
    readonly store?: Readonly<Record<string, Input>> | undefined;
}
declare function intent<Type extends d.F32 | d.Vec2f | d.Vec3f | d.Vec4f = d.F32>(name: string, given?: Type): Intent<Held<NoInfer<Type>>>;
interface Intent<T = unknown> extends Value<T>, Mover {
    readonly name: string;
    readonly age: Value<number>;
}
declare function isKind(kind: string, options?: Named): TreeNode;
declare function jitteredGridHome(layout: Layout, options?: {
    readonly overscan?: Tunable;
}): Value<d.v2f>;
interface Kernel {
    readonly 'opaque Kernel': [];
}
interface Kind extends AgentOptions {
    readonly count: number | Prop;
}
interface Lattice {
    readonly cols: number;
    readonly rows: number;
    readonly cell: number;
    readonly origin: {
        readonly x: number;
        readonly y: number;
    };
}
interface LatticeOptions {
    readonly cols: number;
    readonly rows: number;
    readonly cell: number;
    readonly origin?: Spot | undefined;
}
declare function layer<const Given extends Inputs = Record<never, never>>(options: LayerOptions<Given>): Look;
interface Layer {
    readonly inputs: number;
    readonly outputs: number;
    readonly kernel: readonly number[];
    readonly bias: readonly number[];
}
interface LayerOptions<Given extends Inputs> extends QuadOptions, Omit<CodeOptions_2<Given, 2>, 'dims'> {
    readonly shade: Code<(pixel: LayerPixel, input: InputValues<Given>) => d.v4f>;
}
interface LayerPixel {
    readonly at: d.v2f;
    readonly width: number;
}
type Layout = TgpuBindGroupLayout & {};
declare function leader(target: Target, options?: LeaderOptions): Force;
interface LeaderOptions extends BehaviorOptions {
    readonly behind?: Tunable;
}
declare function leaf<const Given extends Inputs = Record<never, never>, D extends Dims = 2>(options: CodeOptions<Given, D> & DoingOptions & {
    readonly does?: readonly Behavior[];
    readonly status: Answer<Given, D, number>;
}): TreeNode;
declare const least: MeasureOf;
declare function limit<V extends d.v2f | d.v3f>(v: V, longest: number): V;
declare function links(options?: LinksOptions): Look;
interface LinksOptions extends TintOptions, StrokeOptions {
    readonly radius?: Tunable;
    readonly nearest?: number;
    readonly kind?: string;
    readonly pointerRadius?: Tunable;
}
interface LoadContext {
    readonly canvas?: HTMLCanvasElement | undefined;
}
type Located = Place | {
    readonly position: Place;
} | SteeringAgent;
declare function look(options: LookOptions): Look;
interface Look {
    readonly 'opaque Look': [];
}
interface LookCamera {
}
interface LookOptions {
    readonly camera?: LookCamera;
    readonly layers: readonly Look[];
    readonly post?: readonly PostStep[];
}
interface LookupTable<Name extends string = string> {
    readonly props: Readonly<Record<Name, PropSpec<TableValues>>>;
    at(row: string | Tunable, column?: string | Tunable): Value<number>;
    readonly betweenKinds: Value<number>;
}
declare const luminance: Channel_2;
declare const luminanceInverted: Channel_2;
declare const MagneticFilings: Definition<Values<{
    count: PropSpec<number>;
    colorA: PropSpec<string>;
    colorB: PropSpec<string>;
    colorSpace: PropSpec<"hsl" | "hsv" | "lch" | "linear" | "oklab" | "oklch">;
    shape: PropSpec<"arrow" | "dot" | "glow" | "square" | "streak">;
    size: PropSpec<number>;
    restOrientation: PropSpec<"horizontal" | "random" | "vertical">;
    fieldType: PropSpec<"dipole" | "radial">;
    strength: PropSpec<number>;
    reach: PropSpec<number>;
    response: PropSpec<number>;
    seed: PropSpec<number>;
}>>;
declare function makeBallCloudInit(layout: Layout, name?: string, options?: BallOptions): Kernel;
declare function makeClusterFormationInit(layout: Layout, name?: string, options?: ClusterOptions): Kernel;
declare function makeCpuValueGetter(getCpuValue: (key: string) => unknown): (key: string, fallback?: number) => number;
declare function makeEvenScatterInit(layout: Layout, name?: string): Kernel;
declare function makeInit(layout: Layout, options: SpawnOptions): Kernel;
declare function makeRestingDirectorInit(layout: Layout, name: string | undefined, options: {
    readonly home: Value<d.v2f>;
}): Kernel;
declare function makeUniformScatterInit(layout: Layout, name?: string): Kernel;
type Matrix = readonly (readonly number[])[];
declare const meals: OfKind;
declare const mean: MeasureOf;
interface MeasureOf {
    (of: 'pos' | 'vel' | Value<AnyVec>, options?: MeasureOptions): Value<AnyVec>;
    (of: string | Test | Field, options?: MeasureOptions): Value<number>;
    <Vector extends d.v2f | d.v3f>(of: Value<Vector>, options?: MeasureOptions): Value<Vector>;
    (of: readonly Tunable[], options?: MeasureOptions): Value;
}
interface MeasureOptions {
    readonly kind?: string;
    readonly where?: Test;
}
declare function metabolize(rate: Tunable): Action;
declare const Morph: Definition<SwarmProps<{
    readonly count: {
        readonly min?: number | undefined;
        readonly max?: number | undefined;
        readonly integer?: boolean | undefined;
        readonly default: number;
        readonly transform?: (value: number) => unknown;
        readonly load?: (transformed: never, context?: LoadContext) => Promise<unknown> | undefined;
        readonly compileTime?: boolean;
        readonly compileTimeWhen?: (previous: number, next: number) => boolean;
        readonly variants?: readonly number[];
        readonly choices?: readonly number[];
        readonly description?: string;
        readonly ui?: PropUi | undefined;
        readonly defaultByGpu: {
            readonly software: 6000;
        };
    };
    readonly picture: {
        readonly min?: number | undefined;
        readonly max?: number | undefined;
        readonly integer?: boolean | undefined;
        readonly default: readonly Shape[] | Shape | null;
        readonly defaultByGpu?: Readonly<Partial<Record<GpuClass, NoInfer<readonly Shape[] | Shape | null>>>>;
        readonly transform?: (value: NoInfer<readonly Shape[] | Shape | null>) => unknown;
        readonly load?: (transformed: never, context?: LoadContext) => Promise<unknown> | undefined;
        readonly compileTime?: boolean;
        readonly compileTimeWhen?: (previous: NoInfer<readonly Shape[] | Shape | null>, next: NoInfer<readonly Shape[] | Shape | null>) => boolean;
        readonly variants?: readonly NoInfer<readonly Shape[] | Shape | null>[];
        readonly choices?: readonly NoInfer<readonly Shape[] | Shape | null>[];
        readonly ui?: PropUi | undefined;
        readonly description: "A logo or a photo, which comes first.";
    };
    readonly text: {
        readonly min?: number | undefined;
        readonly max?: number | undefined;
        readonly integer?: boolean | undefined;
        readonly default: string;
        readonly defaultByGpu?: Readonly<Partial<Record<GpuClass, string>>>;
        readonly transform?: (value: string) => unknown;
        readonly load?: (transformed: never, context?: LoadContext) => Promise<unknown> | undefined;
        readonly compileTime?: boolean;
        readonly compileTimeWhen?: (previous: string, next: string) => boolean;
        readonly variants?: readonly string[];
        readonly choices?: readonly string[];
        readonly description: "Words, which come next.";
        readonly ui: {
            readonly type: "text";
            readonly label: "Text";
        };
    };
    readonly shapes: {
        readonly min?: number | undefined;
        readonly max?: number | undefined;
        readonly integer?: boolean | undefined;
        readonly default: readonly Shape[] | Shape | null;
        readonly defaultByGpu?: Readonly<Partial<Record<GpuClass, NoInfer<readonly Shape[] | Shape | null>>>>;
        readonly transform?: (value: NoInfer<readonly Shape[] | Shape | null>) => unknown;
        readonly load?: (transformed: never, context?: LoadContext) => Promise<unknown> | undefined;
        readonly compileTime?: boolean;
        readonly compileTimeWhen?: (previous: NoInfer<readonly Shape[] | Shape | null>, next: NoInfer<readonly Shape[] | Shape | null>) => boolean;
        readonly variants?: readonly NoInfer<readonly Shape[] | Shape | null>[];
        readonly choices?: readonly NoInfer<readonly Shape[] | Shape | null>[];
        readonly ui?: PropUi | undefined;
        readonly description: "The other shapes, in order.";
    };
    readonly progress: PropSpec<number>;
    readonly rate: PropSpec<number>;
    readonly colorA: PropSpec<string>;
    readonly colorB: PropSpec<string>;
    readonly colorC: PropSpec<string>;
    readonly size: PropSpec<number>;
    readonly scale: PropSpec<number>;
    readonly spin: PropSpec<number>;
    readonly swirl: PropSpec<number>;
    readonly cursorStrength: PropSpec<number>;
    readonly seed: PropSpec<number>;
}>>;
declare const most: MeasureOf;
declare function motes(options?: MotesOptions): Look;
interface MotesOptions extends BodyOptions {
    readonly color?: Paint;
    readonly softness?: Tunable;
    readonly place?: Value<d.v2f>;
}
declare function motion(layout: Layout, options: IntegratorOptions): Kernel;
interface Motion {
}
declare namespace motion_2 {
    export {
        drift_2 as drift,
        fluid,
        needles,
        relief_3 as relief,
    };
}
interface MotionMemory {
    last?: readonly [
        number,
        number
    ];
    angle?: number;
}
declare function mount<Props>(canvas: HTMLCanvasElement | OffscreenCanvas, definition: Definition<Props>, options?: MountOptions<NoInfer<Props>>): View<Props>;
interface MountOptions<Props = AnyProps> extends Omit<SimOptions<Props>, 'size' | 'target'> {
    readonly autoplay?: boolean | undefined;
    readonly adaptive?: boolean | AdaptiveOptions | undefined;
    readonly fallback?: ImageSource | RawImage | null | undefined;
    readonly device?: GPUDevice | undefined;
    readonly onReady?: ((view: View<Props>) => void) | undefined;
    readonly onError?: ((error: Error) => void) | undefined;
}
interface Mover {
    readonly pos: Value<AnyVec>;
    readonly vel: Value<AnyVec>;
    readonly present: Tunable;
}
declare const Murmuration: Definition<Values<{
    count: {
        min?: number | undefined;
        max?: number | undefined;
        integer?: boolean | undefined;
        default: number;
        transform?: (value: number) => unknown;
        load?: (transformed: never, context?: LoadContext) => Promise<unknown> | undefined;
        compileTime?: boolean;
        compileTimeWhen?: (previous: number, next: number) => boolean;
        variants?: readonly number[];
        choices?: readonly number[];
        ui?: PropUi | undefined;
        description: string;
        defaultByGpu: {
            modest: number;
            mobile: number;
            software: number;
        };
    };
    colorA: PropSpec<string>;
    colorB: PropSpec<string>;
    colorSpace: PropSpec<"hsl" | "hsv" | "lch" | "linear" | "oklab" | "oklch">;
    size: PropSpec<number>;
    speed: PropSpec<number>;
    separation: PropSpec<number>;
    alignment: PropSpec<number>;
    cohesion: PropSpec<number>;
    folding: PropSpec<number>;
    hawk: PropSpec<number>;
    sky: PropSpec<number>;
    skyTop: PropSpec<string>;
    skyHorizon: PropSpec<string>;
    seed: PropSpec<number>;
}>>;
interface Mutation {
    readonly by: Tunable;
    readonly min?: Tunable;
    readonly max?: Tunable;
}
interface Named {
    readonly name?: string | undefined;
}
declare class NavGrid extends Opaque {
    readonly cols: number;
    readonly rows: number;
    readonly cell: number;
    readonly origin: Lattice['origin'];
    get version(): number;
    walkable(col: number, row: number): boolean;
    set(col: number, row: number, walkable: boolean): void;
    cellAt(point: Spot): {
        col: number;
        row: number;
    };
    sees(from: Spot, to: Spot, body?: BodyOptions_3): boolean;
    path(from: Spot, to: Spot, options?: BodyOptions_3): Place[] | null;
    flowField(target: Goal, options?: GoalFieldOptions): GoalField;
}
declare function navigate(target: Target, options: NavigateOptions): Force;
interface NavigateOptions extends RouteOptions, FlowOptions {
    readonly grid: Planner;
    readonly radius?: number;
    readonly from?: Target;
}
declare function nearest(kind: string, options: NearestOptions): Nearest;
interface Nearest extends Mover {
    readonly name: string;
    readonly radius: Tunable;
    readonly id: Value<number>;
    readonly distance: Value<number>;
}
interface NearestOptions extends Omit<Sight, 'kind' | 'nearest'> {
    readonly unlike?: Value<number> | undefined;
}
interface NearestTarget {
    readonly nearest: string;
    readonly radius: number;
}
interface Need {
    readonly 'opaque Need': [];
}
declare function needles(options: Own<Orientation2dOptions>): Motion;
interface Neighbor<D extends Dims = 2> {
    readonly offset: Vec<D>;
    readonly distSq: number;
    readonly vel: Vec<D>;
    readonly id: number;
    readonly kind: number;
}
declare function neighborCount(sight: Sight): Value<number>;
interface NeighborOptions {
    radius?: number;
    fov?: number;
    nearest?: number;
}
interface NeighborRule extends BehaviorOptions, Partial<Sight> {
}
interface NestedEffect {
    readonly definition: SomeDefinition;
    readonly props?: Readonly<Record<string, unknown>>;
    readonly child?: ChildSource;
}
interface Network {
    readonly format: typeof FORMAT;
    readonly version: number;
    readonly neighbor: readonly Layer[];
    readonly head: readonly Layer[];
    readonly about?: unknown;
}
type Networks = Network | readonly Network[];
declare const NeuralBoids: Definition<Values<{
    count: PropSpec<number>;
    colorA: PropSpec<string>;
    colorB: PropSpec<string>;
    colorSpace: PropSpec<"hsl" | "hsv" | "lch" | "linear" | "oklab" | "oklch">;
    agentShape: PropSpec<"arrow" | "dot" | "glow" | "square" | "streak">;
    size: PropSpec<number>;
    trails: PropSpec<number>;
    speed: PropSpec<number>;
    agility: PropSpec<number>;
    currents: PropSpec<number>;
    cursorMode: PropSpec<"attract" | "none" | "repel">;
    cursorStrength: PropSpec<number>;
    seed: PropSpec<number>;
    network: PropSpec<Networks>;
}>>;
declare function neuralPolicy<const Key extends string = 'network'>(options: NeuralPolicyOptions<Key>): Force & {
    readonly props: PropSpecs<Record<Key, Networks>>;
};
interface NeuralPolicyOptions<Key extends string = string> extends PolicyOptions, Pick<Sight, 'kind' | 'fov'> {
    readonly network: Network;
    readonly prop?: Key | undefined;
    readonly nearest?: number | undefined;
    readonly offsetScale?: Tunable | undefined;
    readonly velocityScale?: Tunable | undefined;
    readonly offsets?: 'wrapped' | 'unwrapped' | undefined;
}
interface Newcomers {
    readonly count?: number;
    readonly kind?: string | number | ArrayLike<string | number>;
    readonly pos?: ArrayLike<number>;
    readonly vel?: ArrayLike<number>;
    readonly [column: string]: number | string | ArrayLike<string | number> | undefined;
}
interface NodeCounts {
    readonly name: string;
    readonly depth: number;
    readonly success: number;
    readonly failure: number;
    readonly running: number;
}
declare function nodeDevice(options?: NodeGpuOptions): Promise<GPUDevice>;
declare function nodeGpu(options?: NodeGpuOptions): Promise<GPU>;
interface NodeGpuOptions {
    readonly chromium?: string | undefined;
}
declare function obey(options: ObeyOptions): Force;
interface ObeyOptions extends BodyOptions_2, BehaviorOptions {
    readonly grid?: NavGrid | undefined;
}
interface ObjectHandle {
    readonly position: {
        x: number;
        y: number;
        z: number;
    };
    readonly rotation?: {
        x: number;
        y: number;
        z: number;
        set?(x: number, y: number, z: number, order: 'YXZ'): unknown;
    };
}
type Obstacle = {
    readonly pos: Place;
    readonly radius: number;
} | {
    readonly min: Place;
    readonly max: Place;
} | {
    readonly from: Spot;
    readonly to: Spot;
    readonly thickness?: number;
} | {
    readonly polygon: readonly Spot[];
    readonly thickness?: number;
};
type Of<Kind extends string, Options> = Readonly<{
    kind: Kind;
    weight?: number;
    priority?: number;
    when?: GameTarget | NearestTarget;
    unless?: GameTarget | NearestTarget;
} & Options>;
type OfKind = (options?: {
    readonly kind?: string;
}) => EventSource;
declare function omegaFromRotationDeltas(previous: Xyz | null | undefined, next: Xyz, dt: number): Xyz | null;
declare function onset(test: Test, details?: EventDetails): EventSource;
declare class Opaque {
}
declare function orbit(): Value<d.m3x3f>;
declare function orbitalPlace(layout: Layout, options?: {
    readonly radius?: Tunable;
    readonly rate?: Tunable;
}): Value<d.v2f>;
declare function orca(options: OrcaOptions): Action;
interface OrcaOptions extends BodyOptions_2, OrcaTuning {
}
interface OrcaTuning {
    readonly horizon?: Tunable;
    readonly range?: Tunable;
    readonly nearest?: number;
    readonly giveWay?: Tunable;
    readonly timeGap?: Tunable;
    readonly sidestep?: Tunable;
}
interface OrderOptions {
    readonly to: Place | ArrayLike<number> | null;
    readonly formation?: 'cluster' | 'line' | 'wedge' | 'box' | undefined;
    readonly spacing?: number | undefined;
    readonly facing?: Place | ArrayLike<number> | undefined;
    readonly speed?: number | undefined;
}
declare function orientation2d(layout: Layout, options: Orientation2dOptions): Kernel;
interface Orientation2dOptions extends Partial<Pick<IntegratorOptions, 'name' | 'store'>> {
    readonly home: Value<d.v2f>;
    readonly fieldAt: DirectorField;
    readonly torques: readonly Torque[];
    readonly forces?: IntegratorOptions['forces'];
    readonly maxOffset?: Tunable;
}
declare const orientedShapeOptions: readonly {
    label: string;
    value: AgentShape;
}[];
declare function orientedWorld(layout: Layout, options?: OrientedWorldOptions): Renderer;
interface OrientedWorldOptions extends RendererOptions {
    readonly res?: number;
    readonly splatRCap?: number;
    readonly heading?: 'velocity' | 'angle';
    readonly home?: Value<d.v2f>;
    readonly agitation?: 'buffer' | 'speed' | Tunable;
    readonly comet?: boolean;
    readonly bodyRadius?: Tunable;
    readonly stretch?: Tunable;
    readonly brightness?: Tunable;
    readonly ramp?: Ramp;
    readonly color?: Value<d.v4f> | undefined;
}
interface Outline {
    readonly distances: Float32Array<ArrayBuffer>;
    readonly halfSize: readonly [
        number,
        number
    ];
}
interface OutlineFit {
    readonly width?: number;
    readonly height?: number;
    readonly size?: number;
}
interface OutlineOptions {
    readonly key?: string;
}
declare function over(front: d.v4f, back: d.v4f): d.v4f;
type Own<Options> = Omit<Options, 'name' | 'forces' | 'store'>;
type Paint = string | Prop;
type Pair = readonly [
    x: number,
    y: number
];
declare const panic: Value<number>;
declare function param(key: string, options?: {
    readonly default: number;
}): Value<number>;
declare function param<Type extends d.AnyWgslData>(key: string, options: {
    readonly type: Type;
}): Value<Held<Type>>;
interface ParamsFrame extends AgentFrame {
    readonly tick: number;
    remember<Memory extends object>(key: string, initial: Memory): Memory;
}
type ParamsFunction<Props = never> = (props: Props, frame: ParamsFrame) => Readonly<Record<string, ParamValue>>;
type ParamValue = number | string | ArrayLike<number> | Color;
type ParamValues<Fields> = {
    readonly [Key in keyof Fields]: Fields[Key] extends d.Vec4f ? d.InferInput<d.Vec4f> | Color : d.InferInput<Fields[Key]>;
};
declare function parseNetwork(source: string | ArrayBuffer | ArrayBufferView | object, options?: ParseNetworkOptions): Network;
interface ParseNetworkOptions {
    readonly layout?: 'flax' | 'pytorch' | undefined;
    readonly neighbor?: readonly string[] | undefined;
    readonly head?: readonly string[] | undefined;
}
declare function parseProps<Props>(definition: Definition<Props>, texts: PropTexts, onError?: (error: Error) => void): PropChanges<Props>;
declare function part<const Given extends Inputs = Record<never, never>, D extends Dims = 2>(options: PartOptions<Given, D> & {
    readonly force: PartCode<Given, D, Vec<D>>;
}): Value<AnyVec>;
declare function part<Type extends ValueType, const Given extends Inputs = Record<never, never>, D extends Dims = 2>(options: PartOptions<Given, D> & {
    readonly type: Type;
    readonly value: PartCode<Given, D, InDims<Held<Type>, D>>;
}): Value<Held<Type>>;
type PartCode<Given extends Inputs, D extends Dims, Result> = Code<(agent: Agent<D>, input: InputValues<Given, D>) => Result>;
declare const ParticleField: Definition<Values<{
    count: {
        min?: number | undefined;
        max?: number | undefined;
        integer?: boolean | undefined;
        default: number;
        defaultByGpu?: Readonly<Partial<Record<GpuClass, number>>>;
        transform?: (value: number) => unknown;
        load?: (transformed: never, context?: LoadContext) => Promise<unknown> | undefined;
        compileTime?: boolean;
        compileTimeWhen?: (previous: number, next: number) => boolean;
        variants?: readonly number[];
        choices?: readonly number[];
        ui?: PropUi | undefined;
        description: string;
    };
    depthSource: PropSpec<"alpha" | "blue" | "green" | "luminance" | "luminanceInverted" | "red" | "saturation">;
    depth: PropSpec<number>;
    particleShape: PropSpec<"dot" | "glow" | "square">;
    particleSize: PropSpec<number>;
    depthShading: PropSpec<number>;
    wobble: PropSpec<number>;
    zoom: PropSpec<number>;
    rotationX: PropSpec<number>;
    rotationY: PropSpec<number>;
    rotationZ: PropSpec<number>;
    offsetX: PropSpec<number>;
    offsetY: PropSpec<number>;
    cursorMode: PropSpec<"none" | "pull" | "push">;
    cursorStrength: PropSpec<number>;
    cursorRadius: PropSpec<number>;
    seed: PropSpec<number>;
}>>;
declare const ParticleFlow: Definition<Values<{
    count: PropSpec<number>;
    colorA: PropSpec<string>;
    colorB: PropSpec<string>;
    colorSpace: PropSpec<"hsl" | "hsv" | "lch" | "linear" | "oklab" | "oklch">;
    shape: PropSpec<"arrow" | "dot" | "glow" | "square" | "streak">;
    size: PropSpec<number>;
    trails: PropSpec<number>;
    speed: PropSpec<number>;
    force: PropSpec<number>;
    swirl: PropSpec<number>;
    momentum: PropSpec<number>;
    ambient: PropSpec<number>;
    seed: PropSpec<number>;
}>>;
declare const ParticleLife: Definition<SwarmProps<{
    readonly count: PropSpec<number>;
    readonly attraction: PropSpec<Matrix>;
    readonly reach: PropSpec<number>;
    readonly speed: PropSpec<number>;
    readonly size: PropSpec<number>;
    readonly glow: PropSpec<number>;
    readonly cursorStrength: PropSpec<number>;
    readonly colorA: PropSpec<string>;
    readonly colorB: PropSpec<string>;
    readonly colorC: PropSpec<string>;
    readonly colorD: PropSpec<string>;
    readonly colorE: PropSpec<string>;
    readonly colorF: PropSpec<string>;
    readonly seed: PropSpec<number>;
}>>;
declare const Particles: Definition<Values<{
    text: PropSpec<string>;
    shapeSdfUrl: PropSpec<string>;
    shapeType: PropSpec<string>;
    shape: PropSpec<ParticleShape | string>;
    picture: PropSpec<RawImage | ImageSource | null>;
    count: PropSpec<number>;
    depth: PropSpec<number>;
    colorA: PropSpec<string>;
    colorB: PropSpec<string>;
    colorSpace: PropSpec<"hsl" | "hsv" | "lch" | "linear" | "oklab" | "oklch">;
    particleShape: PropSpec<"dot" | "glow" | "square">;
    size: PropSpec<number>;
    softness: PropSpec<number>;
    exposure: PropSpec<number>;
    spread: PropSpec<number>;
    agitation: PropSpec<number>;
    damping: PropSpec<number>;
    gravity: PropSpec<number>;
    mouseInfluence: PropSpec<number>;
    mouseRadius: PropSpec<number>;
    center: PropSpec<{
        readonly x: number;
        readonly y: number;
    }>;
    origin: {
        default: string;
        choices: readonly [
            "center",
            "top-left",
            "top-right",
            "bottom-left",
            "bottom-right"
        ];
        ui: undefined;
        description: string;
    };
    scale: PropSpec<number>;
    rotation: PropSpec<number>;
    orbit: PropSpec<number>;
    sway: PropSpec<number>;
    seed: PropSpec<number>;
}>>;
type ParticleShape = Sizes & ({
    readonly type: FlatShape | SolidShape;
} | {
    readonly type: 'text';
    readonly text: string;
    readonly font?: string;
} | {
    readonly type: 'image';
    readonly source: ImageSource | RawImage;
} | {
    readonly type: 'custom';
    readonly distance: string | ((p: d.v3f) => number);
});
interface PartOptions<Given extends Inputs, D extends Dims> extends CodeOptions_2<Given, D> {
    readonly needs?: readonly Need[];
    readonly store?: string;
    readonly priority?: number;
}
interface PassTime {
    readonly name: string;
    readonly dispatches: number;
    readonly ms: number;
}
declare const PHASES: readonly [
    'tick',
    'draw'
];
interface PipelineSpec {
    readonly kernel: Kernel | ThreadFunction;
    readonly threads?: (typeof THREADS)[number];
    readonly size?: number | readonly [
        number
    ] | Size;
    readonly phase?: (typeof PHASES)[number];
}
interface Pixels {
    readonly width: number;
    readonly height: number;
    readonly data: Uint8ClampedArray<ArrayBuffer>;
}
interface Place {
    readonly x: number;
    readonly y: number;
    readonly z?: number | undefined;
}
interface Planner {
    path(from: Place, to: Place, body: {
        readonly radius: number;
    }): readonly Place[] | null | undefined;
    sees?(from: Place, to: Place, body: {
        readonly radius: number;
    }): boolean;
    readonly version?: number | undefined;
}
interface PluginOptions {
    readonly checkWgsl?: boolean | undefined;
    readonly minifyWgsl?: boolean | undefined;
    readonly posters?: string | undefined;
}
interface Point {
    readonly x: number;
    readonly y: number;
}
declare const pointer: Mover;
declare function pointerToShapeLocal(argument1: {
    readonly pointerX: number;
    readonly pointerY: number;
    readonly aspect: number;
}, argument2: ShapePlacement): {
    x: number;
    y: number;
};
declare const pointShapeOptions: {
    label: string;
    value: AgentShape;
}[];
declare namespace pointSlot {
    export {
        orbitalPlace,
        presenceRadius,
        twinkleBrightness,
    };
}
declare function pointWorld(layout: Layout, options?: PointWorldOptions): Renderer;
interface PointWorldOptions extends RendererOptions {
    readonly res?: number;
    readonly splatRCap?: number;
    readonly place?: Value<d.v2f>;
    readonly brightness?: Tunable;
    readonly bodyRadius?: Tunable;
    readonly softness?: Tunable;
}
declare function polarization(vel: ArrayLike<number>, dims: number): number;
type Policy<Props = Record<never, never>> = Force & {
    readonly props?: PropSpecs<Props>;
};
interface PolicyOptions {
    readonly perception?: Tunable | undefined;
    readonly accelerationScale?: Tunable | undefined;
    readonly accelerationMax?: Tunable | undefined;
}
interface PopulationStats {
    readonly count: number;
    readonly kinds: Readonly<Record<string, number>>;
    readonly born: number;
    readonly died: number;
    readonly dropped: number;
    readonly ignored: number;
}
declare const position3d: Value<d.v3f>;
interface PostPixel {
    readonly color: d.v4f;
    readonly uv: d.v2f;
    readonly aspect: number;
}
declare function postStep<const Given extends Inputs = Record<never, never>>(options: PostStepOptions<Given>): PostStep;
interface PostStep {
}
interface PostStepOptions<Given extends Inputs> extends Omit<CodeOptions_2<Given, 2>, 'dims'> {
    readonly shade: Code<(pixel: PostPixel, input: InputValues<Given>) => d.v4f>;
}
declare function presenceRadius(layout: Layout): Value<number>;
type Preset<Given> = Omit<Given, 'target' | 'points' | keyof Traits> & ForceTraits;
interface PresetFunction {
    <Given extends ForceTraits>(given?: Given): Preset<Given>;
    <Given extends Traits>(given: Given): AnyPreset<Given>;
}
interface PresetFunctionWith<Needed> {
    <Given extends ForceTraits>(given: Given & Needed): Preset<Given>;
    <Given extends Traits>(given: Given & Needed): AnyPreset<Given>;
}
declare const presets: Presets;
interface Presets {
    firefly: PresetFunction;
    fish: PresetFunction;
    shoal: PresetFunction;
    hunter: PresetFunctionWith<{
        readonly target: GameTarget;
    }>;
    bird: PresetFunction;
    patrol: PresetFunctionWith<{
        readonly points: readonly Place[];
    }>;
}
declare function pressure(layout: Layout, options?: PressureOptions): Pressure;
interface Pressure {
    readonly force: Force;
    readonly clearKernel: Kernel;
    readonly splatKernel: Kernel;
    readonly cells: number;
}
interface PressureOptions {
    readonly gridDim?: number;
    readonly domain?: number;
}
declare function prop(key: string): Prop;
interface Prop extends Value<number> {
    readonly 'opaque Prop': [];
}
type PropChanges<Props> = {
    readonly [Key in keyof Props]?: Props[Key] | undefined;
};
interface PropContext {
    readonly getCpuValue: (key: string) => unknown;
    readonly tier: Tier;
}
type PropsOf<Of> = Of extends Definition<infer Props> ? Props : never;
interface PropSpec<Value> extends Bounds {
    readonly default: Value;
    readonly defaultByGpu?: Readonly<Partial<Record<GpuClass, NoInfer<Value>>>>;
    readonly transform?: (value: NoInfer<Value>) => unknown;
    readonly load?: (transformed: never, context?: LoadContext) => Promise<unknown> | undefined;
    readonly compileTime?: boolean;
    readonly compileTimeWhen?: (previous: NoInfer<Value>, next: NoInfer<Value>) => boolean;
    readonly variants?: readonly NoInfer<Value>[];
    readonly choices?: readonly NoInfer<Value>[];
    readonly description?: string;
    readonly ui?: PropUi | undefined;
}
type PropSpecs<Props> = {
    readonly [Key in keyof Props]: PropSpec<Props[Key]>;
};
type PropTexts = Iterable<readonly [
    string,
    string
]> | Readonly<Record<string, string | undefined>>;
interface PropUi {
    readonly type?: 'range' | 'select' | 'color' | 'text' | 'toggle' | 'matrix';
    readonly min?: number;
    readonly max?: number;
    readonly step?: number;
    readonly log?: boolean;
    readonly options?: readonly {
        readonly label: string;
        readonly value: string | number;
    }[];
    readonly label?: string;
    readonly group?: string;
}
type PublicSimulation = AgentSimConfig & Simulation;
interface Pull {
    readonly from: Tunable;
    readonly to: Tunable;
    readonly k: Tunable;
}
declare function pursue(target: Target, options?: ChaseOptions): Force;
interface QuadOptions extends TintOptions {
    readonly size?: Tunable | CssLength;
    readonly radius?: Tunable;
    readonly minSize?: CssLength;
    readonly scale?: Tunable;
    readonly stretch?: Tunable;
    readonly facing?: 'motion' | 'upright';
    readonly angle?: Tunable;
    readonly spin?: Tunable;
    readonly tumble?: Tunable;
}
interface Query {
    readonly near?: ArrayLike<number> | Place | 'pointer';
    readonly radius?: number;
    readonly nearest?: number;
    readonly min?: ArrayLike<number> | Place;
    readonly max?: ArrayLike<number> | Place;
    readonly ids?: ArrayLike<number>;
    readonly columns?: readonly string[];
}
declare function r3SubCellOffset(frame: number, cell: number): Xyz;
interface Ramp {
    readonly colorSpace?: ColorSpace | number | Prop;
    readonly exposure?: Tunable | boolean;
    readonly trails?: 'on' | 'none' | {
        readonly baked: boolean;
    };
}
interface RampLookOptions extends BodyOptions {
    readonly colors?: readonly Paint[];
    readonly colorBy?: 'effort' | 'speed' | 'kind' | Tunable;
    readonly colorSpace?: ColorSpace | Prop;
    readonly trails?: Tunable | undefined;
    readonly comet?: boolean;
    readonly exposure?: Tunable;
    readonly stretch?: Tunable;
}
declare function random<Type extends d.F32 | d.Vec2f | d.Vec3f | d.Vec4f | 'vec' = d.F32>(stream: string, options?: RandomOptions & {
    readonly type?: Type;
}): Value<Held<NoInfer<Type>>>;
declare function randomDirection(stream: string, options?: RandomOptions): Value<AnyVec>;
declare function randomNetwork(options?: RandomNetworkOptions): Network;
interface RandomNetworkOptions {
    readonly neighbor?: readonly number[] | undefined;
    readonly head?: readonly number[] | undefined;
    readonly seed?: number | undefined;
}
interface RandomOptions {
    readonly each?: 'agent' | 'tick';
    readonly sharedBy?: Tunable;
}
type Range = Tunable | readonly [
    min: Tunable,
    max: Tunable
];
interface RawImage {
    readonly width: number;
    readonly height: number;
    readonly data: ArrayLike<number>;
}
declare function readAgentFrame(argument1: FrameParams): AgentFrame;
declare function received(name: string): Value<number>;
declare const red: Channel_2;
interface RegionConfig {
    readonly pos?: Place;
    readonly follow?: GameTarget;
    readonly radius: number;
    readonly strength: number;
    readonly panic?: number;
}
interface RegionOptions extends BehaviorOptions {
    readonly radius: Tunable;
    readonly strength: Tunable;
}
declare function relief(options?: ReliefLookOptions): Look;
declare function relief_2(layout: Layout, options?: ReliefOptions): Kernel;
declare function relief_3(options?: Own<ReliefOptions>): Motion;
declare function relief_4(layout: Layout, options?: ReliefRenderOptions): Renderer;
interface ReliefLookOptions extends Pick<BodyOptions, 'shape'> {
    readonly size?: Tunable;
    readonly depthShading?: Tunable;
    readonly fit?: 'contain' | 'cover';
}
interface ReliefOptions extends Partial<Pick<IntegratorOptions, 'name' | 'forces' | 'maxSpeed' | 'store'>> {
    readonly channel?: Channel_2;
    readonly cursor?: Force;
    readonly stiffness?: Tunable;
    readonly minAlpha?: Tunable;
    readonly perspK?: Tunable;
}
interface ReliefRenderOptions extends RendererOptions {
    readonly out?: number;
    readonly splatRCap?: number;
    readonly minAlpha?: Tunable;
    readonly wobbleFreq?: Tunable;
    readonly perspK?: Tunable;
    readonly weightedColor?: {
        readonly alphaK?: number;
    };
    readonly aaW?: number;
    readonly fp?: number;
}
declare namespace renderAgents {
    export {
        orientedWorld,
        pointWorld,
        relief_4 as relief,
        volume_2 as volume,
    };
}
interface Renderer {
    readonly splat: PipelineSpec;
    readonly resolve: PipelineSpec;
}
interface RendererOptions {
    readonly shape?: AgentShape | (string & {});
    readonly names?: {
        readonly splat?: string;
        readonly resolve?: string;
    };
}
interface RenderTarget {
    readonly format: GPUTextureFormat;
    texture(): GPUTexture;
    readonly canvas?: HTMLCanvasElement | undefined;
}
declare function reproduce(options: ReproduceOptions): Action;
interface ReproduceOptions {
    readonly above: Tunable;
    readonly rate?: Tunable;
    readonly share?: Tunable;
    readonly columns?: Readonly<Record<string, Input>>;
    readonly mutate?: Readonly<Record<string, Tunable | Mutation>>;
}
declare function repulsor(target: Target, options: RepulsorOptions): Force;
interface RepulsorOptions extends RegionOptions {
    readonly panic?: Tunable;
}
declare function requestDevice(gpu?: GPU | undefined): Promise<GPUDevice>;
declare function resolveRenderRes(sides: ByTier<number>): number;
declare function rest(layout: Layout): Torque;
declare function ribbons(options?: RibbonsOptions): Look;
declare const Ribbons: Definition<SwarmProps<{
    readonly count: PropSpec<number>;
    readonly colorA: PropSpec<string>;
    readonly colorB: PropSpec<string>;
    readonly colorC: PropSpec<string>;
    readonly size: PropSpec<number>;
    readonly length: PropSpec<number>;
    readonly twist: PropSpec<number>;
    readonly opacity: PropSpec<number>;
    readonly speed: PropSpec<number>;
    readonly swirl: PropSpec<number>;
    readonly cursorStrength: PropSpec<number>;
    readonly seed: PropSpec<number>;
}>>;
interface RibbonsOptions extends Omit<TintOptions, 'colorBy'>, StrokeOptions {
    readonly colorBy?: TintOptions['colorBy'] | 'tail';
    readonly length?: Tunable;
    readonly segments?: number;
    readonly taper?: Tunable;
    readonly fade?: Tunable;
    readonly nose?: Tunable;
    readonly twist?: Tunable;
    readonly pastVelocity?: Force;
}
declare function rollout<Props>(sim: Sim<Props>, options: RolloutOptions): Promise<Rollout>;
interface Rollout {
    readonly count: number;
    readonly dims: number;
    readonly ticks: readonly number[];
    readonly frames: readonly RolloutFrame[];
}
type RolloutFrame = {
    readonly pos: Float32Array;
    readonly vel: Float32Array;
} & Readonly<Record<string, Column>>;
interface RolloutOptions {
    readonly ticks: number;
    readonly every?: number | undefined;
    readonly columns?: readonly string[] | undefined;
}
declare function rotationColumns(argument1: Xyz): number[];
declare function rotationMatrix(turn: Xyz): d.m3x3f;
interface RouteOptions extends BehaviorOptions {
    readonly reach?: Tunable;
}
declare const RUNNING = 2;
declare const saturation: Channel_2;
declare function scatter(): AtRest;
interface SearchStats {
    readonly capped: number;
    readonly mostCandidates: number;
}
declare function seek(target: Target, options?: TargetOptions): Force;
declare function sees(target: Target, options?: Named): TreeNode;
declare function selector(...children: WithOptions<TreeNode, CompositeOptions>): TreeNode;
declare function send(name: string, options: SendOptions): Action;
interface SendOptions {
    readonly to: Nearest | Omit<Sight, 'nearest'>;
    readonly value?: Tunable;
    readonly from?: string;
    readonly into?: string;
}
declare function sense<Type extends Summable, const Given extends Inputs = Record<never, never>, D extends Dims = 2>(options: SenseOptions<Given, D> & {
    readonly type: Type;
    readonly sum: Code<(agent: Agent<D>, other: Neighbor<D>, input: InputValues<Given, D>) => InDims<Held<Type>, D>>;
}): Value<Held<Type>>;
declare function sense<Type extends ValueType, const Given extends Inputs = Record<never, never>, D extends Dims = 2, Total = InDims<Held<Type>, D>>(options: SenseOptions<Given, D> & {
    readonly type: Type;
    readonly start?: Input;
    readonly fold: Code<(total: NoInfer<Total>, agent: Agent<D>, other: Neighbor<D>, input: InputValues<Given, D>) => NoInfer<Total>>;
}): Value<Held<Type>>;
interface SenseOptions<Given extends Inputs, D extends Dims> extends CodeOptions_2<Given, D>, Sight {
}
declare function separate(options?: NeighborRule): Force;
declare function sequence(...children: WithOptions<TreeNode, CompositeOptions>): TreeNode;
type Series = {
    readonly tick: Uint32Array;
} & Readonly<Record<string, Float32Array>>;
declare const setPosition: (position: Input) => Action;
declare const setVelocity: (velocity: Input) => Action;
type Shape = ImageSource | RawImage | {
    readonly text: string;
    readonly font?: string;
} | Triples | {
    readonly points: Triples;
    readonly colors?: Triples;
} | Surface;
declare namespace shapeField {
    export {
        analytic3d,
        analyticExtruded,
        custom_2 as custom,
        flatShapes,
        type OutlineOptions,
        solidShapes,
        svgExtruded,
        svgLifted3d,
    };
}
interface ShapeField {
    readonly distance: DistanceFunction;
}
interface ShapePlacement {
    readonly centerX: number;
    readonly centerY: number;
    readonly scale: number;
    readonly rotation: number;
}
declare function shapesProp(shapes?: Shape | readonly Shape[] | null): PropSpec<Shape | readonly Shape[] | null>;
declare function shockwave(options?: ShockwaveOptions): Force;
interface ShockwaveOptions extends BehaviorOptions {
    readonly radius?: Tunable;
    readonly speed?: Tunable;
    readonly width?: Tunable;
    readonly strength?: Tunable;
}
interface Sight {
    readonly radius: Tunable;
    readonly fov?: Tunable | undefined;
    readonly kind?: string | undefined;
    readonly mask?: Value<number> | undefined;
    readonly nearest?: number | undefined;
}
declare namespace sim {
    export {
        agents,
    };
}
interface Sim<Props = AnyProps> {
    readonly device: GPUDevice;
    readonly props: Readonly<Props>;
    readonly size: Size;
    readonly texture: GPUTexture;
    readonly wgsl: readonly {
        readonly name: string;
        readonly code: string;
    }[];
    set(props: PropChanges<Props>): void;
    setPointer(pointer: Point | null): void;
    click(point: Point): void;
    setChild(child: ChildSource | null): Promise<void>;
    resize(width: number, height: number, pixelRatio?: number): void;
    step(ticks?: number): Promise<void>;
    draw(): Promise<void>;
    advance(seconds: number, options?: AdvanceOptions): number;
    buffers(): AgentBuffers;
    pixels(): Promise<Pixels>;
    read(): Promise<AgentData>;
    query(query: Query): Promise<AgentData>;
    order(ids: ArrayLike<number>, options: OrderOptions): Promise<void>;
    load(agents: AgentInput): Promise<void>;
    indexOf(ids: ArrayLike<number>): Promise<Int32Array>;
    spawn(agents?: Newcomers): Promise<Uint32Array>;
    kill(whom: Whom): Promise<void>;
    write(whom: Whom, values: ColumnValues): Promise<void>;
    tree(id?: number): Promise<NodeCounts[]>;
    field(name?: string): Promise<FieldData>;
    writeField(name: string, levels: number | ArrayLike<number>): Promise<void>;
    series(options?: {
        readonly world?: number;
    }): Promise<Series>;
    series(options: {
        readonly world: 'all';
    }): Promise<Series[]>;
    events(): Promise<EventLog>;
    restart(props?: PropChanges<Props>): Promise<void>;
    snapshot(): Promise<Uint8Array<ArrayBuffer>>;
    restore(snapshot: Uint8Array): Promise<void>;
    stats(): Promise<SimStats>;
    profile(ticks?: number): Promise<PassTime[]>;
    destroy(): void;
}
interface SimEvent {
    readonly name: string;
    readonly tick: number;
    readonly world: number;
    readonly id: number;
    readonly kind: string | undefined;
    readonly pos: readonly number[];
    readonly other: number;
    readonly value: number;
}
interface SimOptions<Props = AnyProps> {
    readonly props?: PropChanges<Props> | undefined;
    readonly size?: Size | undefined;
    readonly pixelRatio?: number | undefined;
    readonly child?: ChildSource | null | undefined;
    readonly childFit?: ChildFit | undefined;
    readonly tickRate?: number | undefined;
    readonly maxNeighbors?: number | undefined;
    readonly maxPixels?: number | undefined;
    readonly tier?: Tier | undefined;
    readonly target?: RenderTarget | undefined;
}
interface SimStats extends SearchStats, PopulationStats {
    readonly capacity: number;
    readonly maxCount: number;
    readonly tick: number;
    readonly neighborBudget: number;
    readonly gpuBytes: number;
}
interface Simulation {
    readonly childTexture?: {
        readonly externalKey: string;
    };
    readonly fragment?: {
        readonly fallback?: 'transparent' | 'child';
    };
}
type Size = readonly [
    width: number,
    height: number
];
declare const SIZE_REF_RES = 1024;
interface Sizes {
    readonly radius?: number;
    readonly sides?: number;
    readonly rounding?: number;
    readonly innerRatio?: number;
    readonly rotation?: number;
    readonly height?: number;
    readonly offset?: number;
    readonly aperture?: number;
    readonly rotX?: number;
    readonly rotY?: number;
    readonly rotZ?: number;
}
declare const SlimeMould: Definition<SwarmProps<{
    readonly count: PropSpec<number>;
    readonly reach: PropSpec<number>;
    readonly spread: PropSpec<number>;
    readonly turning: PropSpec<number>;
    readonly crowding: PropSpec<number>;
    readonly scouts: PropSpec<number>;
    readonly fade: PropSpec<number>;
    readonly thin: PropSpec<string>;
    readonly thick: PropSpec<string>;
    readonly glow: PropSpec<number>;
    readonly web: PropSpec<number>;
    readonly seed: PropSpec<number>;
}>>;
declare function smoothRandom(stream: string, rate: Tunable): Value<d.v2f>;
declare const Snow: Definition<SwarmProps<{
    readonly count: PropSpec<number>;
    readonly size: PropSpec<number>;
    readonly speed: PropSpec<number>;
    readonly wind: PropSpec<number>;
    readonly swirl: PropSpec<number>;
    readonly colorA: PropSpec<string>;
    readonly colorB: PropSpec<string>;
    readonly cursorStrength: PropSpec<number>;
    readonly seed: PropSpec<number>;
}>>;
declare const SOLID_SHAPES: {
    sphere3D: string;
    cube3D: string;
    torus3D: string;
    octahedron3D: string;
    cylinder3D: string;
    capsule3D: string;
    cone3D: string;
    pyramid3D: string;
    prism3D: string;
    ellipsoid3D: string;
    diamond3D: string;
    link3D: string;
    gem3D: string;
    helix3D: string;
    metaballs3D: string;
    dodecahedron3D: string;
    hemisphere3D: string;
    ribbon3D: string;
    blob3D: string;
    gyroscope3D: string;
};
type SolidShape = keyof typeof SOLID_SHAPES;
declare function solidShapes(): SolidShape[];
interface SomeDefinition {
    readonly name: string;
    readonly simulation: PublicSimulation;
}
declare namespace spawn {
    export {
        ball,
        clusters,
        scatter,
    };
}
interface SpawnOptions {
    readonly name?: string | undefined;
    readonly dims?: Dims;
    readonly pos: Input;
    readonly vel?: Input;
    readonly store?: Readonly<Record<string, Input>>;
}
declare const specs: {
    count: {
        min?: number | undefined;
        max?: number | undefined;
        integer?: boolean | undefined;
        default: number;
        defaultByGpu?: Readonly<Partial<Record<GpuClass, number>>>;
        transform?: (value: number) => unknown;
        load?: (transformed: never, context?: LoadContext) => Promise<unknown> | undefined;
        compileTime?: boolean;
        compileTimeWhen?: (previous: number, next: number) => boolean;
        variants?: readonly number[];
        choices?: readonly number[];
        ui?: PropUi | undefined;
        description: string;
    };
    rate: PropSpec<number>;
    stars: PropSpec<number>;
    size: PropSpec<number>;
    trails: PropSpec<number>;
    droop: PropSpec<number>;
    glow: PropSpec<number>;
    blend: PropSpec<"add" | "over">;
    seed: PropSpec<number>;
    colorA: PropSpec<string>;
    colorB: PropSpec<string>;
    colorC: PropSpec<string>;
    colorD: PropSpec<string>;
    colorE: PropSpec<string>;
};
declare function splitWorlds(whole: Rollout, worlds: number): Rollout[];
type Spot = {
    readonly x: number;
    readonly y: number;
    readonly z?: number | undefined;
} | {
    readonly x: number;
    readonly z: number;
    readonly y?: undefined;
};
interface SpriteHandle {
    x: number;
    y: number;
    rot?: number;
}
type SpriteImage = ImageSource | RawImage | {
    readonly path: string;
    readonly viewBox?: readonly [
        x: number,
        y: number,
        width: number,
        height: number
    ];
};
declare function sprites(options?: SpritesOptions): Look;
interface SpritesOptions extends QuadOptions {
    readonly image?: SpriteImage | readonly SpriteImage[];
    readonly sheet?: readonly [
        columns: number,
        rows: number
    ];
    readonly frame?: Tunable;
    readonly frameRate?: Tunable;
    readonly shape?: 'dot' | 'square' | 'glow';
}
declare function stableFluid(layout: Layout, options?: FluidOptions): PipelineSpec;
declare function steer(agent: Agent, direction: d.v2f): d.v2f;
interface Steering {
    readonly agents2d: Agents<2>;
    readonly agents3d: Agents<3>;
    readonly tick: number;
    spawn(config: AgentConfig<3>): SteeringAgent<3>;
    spawn2d(config: AgentConfig<2>): SteeringAgent<2>;
    flock(config: FlockConfig, handles: readonly ObjectHandle[] | number): SteeringAgent<3>[];
    flock2d(config: FlockConfig, handles: readonly SpriteHandle[] | number): SteeringAgent<2>[];
    prepare(config: FlockConfig | AgentConfig<3>): Promise<void>;
    prepare2d(config: FlockConfig | AgentConfig<2>): Promise<void>;
    update(seconds: number): number;
    step(ticks?: number): Promise<void>;
    snapshot(): Promise<Uint8Array<ArrayBuffer>>;
    restore(snapshot: Uint8Array): Promise<void>;
    destroy(): void;
}
declare function steering2d(layout: Layout, options: Steering2dOptions): Kernel;
interface Steering2dOptions extends Pick<IntegratorOptions, 'name' | 'forces' | 'agitation' | 'cruiseFloor' | 'edges' | 'store'> {
    readonly wallRestitution?: Tunable;
}
interface SteeringAgent<D extends Dims = Dims> {
    readonly id: number;
    readonly handle: Handle<D> | null;
    readonly pos: Vector<D>;
    readonly vel: Vector<D>;
    readonly status: AgentStatus;
    readonly arrived: boolean;
    readonly panicking: boolean;
    readonly nearest: SteeringAgent<D> | undefined;
    readonly route: Vector<D>[];
    readonly error: Error | undefined;
    set(changes: AgentChanges<D>): void;
    remove(): void;
}
interface SteeringEvent {
    readonly name: 'arrival' | 'unreachable' | 'panic';
    readonly tick: number;
    readonly agent: SteeringAgent;
    readonly pos: Vector;
}
interface SteeringOptions {
    readonly onEvent?: (event: SteeringEvent) => void;
    readonly seed?: number;
    readonly tickRate?: number;
    readonly blend?: 'priority' | 'sum';
    readonly maxNeighbors?: number;
    readonly onError?: (error: Error) => void;
}
interface StrokeOptions {
    readonly size?: Tunable | CssLength;
    readonly minSize?: CssLength;
    readonly scale?: Tunable;
}
declare const SUCCESS = 1;
type Summable = d.F32 | d.Vec2f | d.Vec3f | d.Vec4f | 'vec';
type Surface = (u: number, v: number) => ArrayLike<number>;
declare function surfaceOf(argument1: ShapeField, point: Value<d.v3f>, epsilon?: number): Value<d.v4f>;
declare function svgExtruded(layout: Layout, options?: OutlineOptions): ShapeField;
declare function svgLifted3d(layout: Layout, options?: OutlineOptions): ShapeField;
declare function swarm<const Given extends Readonly<Record<string, SwarmProp>> = Record<never, never>>(given: SwarmOptions<Given> & {
    readonly worlds: number;
}): Definition<SwarmProps<Given> & SwarmWorldProps>;
declare function swarm<const Given extends Readonly<Record<string, SwarmProp>> = Record<never, never>>(given: SwarmOptions<Given>): Definition<SwarmProps<Given>>;
declare const swarmLayout: Layout;
interface SwarmOptions<Given> extends Omit<AgentOptions, 'steer'>, Pick<IntegratorOptions, 'edges' | 'blend' | 'cruiseFloor' | 'restitution' | 'drag' | 'flow'>, Pick<Definition<SwarmProps<Given>>, 'description' | 'onClick' | 'usesPointer'> {
    readonly name?: string;
    readonly count?: number;
    readonly capacity?: number | ((count: number) => number);
    readonly emitters?: readonly Emitter[];
    readonly kinds?: Readonly<Record<string, Kind>>;
    readonly worlds?: number;
    readonly measures?: Readonly<Record<string, Value>>;
    readonly series?: {
        readonly every?: number;
        readonly length?: number;
    };
    readonly events?: Readonly<Record<string, EventSource>>;
    readonly maxEvents?: number;
    readonly dims?: Dims;
    readonly world?: readonly [
        number,
        number
    ] | readonly [
        number,
        number,
        number
    ];
    readonly maxNeighbors?: number;
    readonly props?: Given;
    readonly columns?: Readonly<Record<string, Input>>;
    readonly params?: ParamsFunction<NoInfer<DeclaredProps<Given>>> | readonly ParamsFunction<NoInfer<DeclaredProps<Given>>>[];
    readonly steer?: ByProps<readonly Behavior[], NoInfer<DeclaredProps<Given>>>;
    readonly look?: ByProps<Look, NoInfer<DeclaredProps<Given>>>;
    readonly agitation?: Agitation | false;
    readonly motion?: ByProps<Motion, NoInfer<DeclaredProps<Given>>>;
}
type SwarmProp = number | string | boolean | PropSpec<number> | PropSpec<string> | PropSpec<boolean> | readonly unknown[] | (Omit<PropSpec<never>, 'default' | 'defaultByGpu' | 'choices' | 'variants'> & {
    readonly default: unknown;
});
type SwarmProps<Given> = {
    count: number;
    seed: number;
} & {
    -readonly [Key in keyof Given]: Given[Key] extends {
        readonly default: infer Default;
    } ? Widened<Default> : Widened<Given[Key]>;
};
interface SwarmWorldProps extends Omit<WorldProps, 'worlds'> {
    byWorld: ByWorld | null;
}
declare function sweep<Props>(device: GPUDevice, swept: Definition<Props>, options: SweepOptions<NoInfer<Props>>): Promise<SweepTable<Props>>;
interface SweepOptions<Props> extends Pick<SimOptions<Props>, 'size' | 'tickRate' | 'maxNeighbors'> {
    readonly props?: {
        readonly [Key in keyof Props]?: readonly Props[Key][];
    };
    readonly seeds?: number | readonly number[];
    readonly ticks: number;
    readonly every?: number;
    readonly onProgress?: (done: number) => void;
    readonly signal?: AbortSignal;
}
interface SweepTable<Props = AnyProps> {
    readonly columns: readonly string[];
    readonly rows: readonly (Readonly<Props> & Readonly<Record<string, number>>)[];
    toCsv(): string;
}
declare function table<const Name extends string>(name: Name, values: TableValues): LookupTable<Name>;
type TableValues = readonly number[] | readonly (readonly number[])[];
type Target = Place | readonly Tunable[] | Value<AnyVec | d.v2f | d.v3f> | Mover | (() => Place | null | undefined);
interface TargetOptions extends BehaviorOptions {
    readonly radius?: Tunable;
}
declare function terrain(ground: Ground | never, options?: ClearanceOptions): Force;
type Test = TreeNode | Tunable;
declare function textOutline(text: string, options?: OutlineFit & {
    readonly font?: string | undefined;
    readonly canvas?: HTMLCanvasElement | undefined;
}): Promise<Outline>;
declare function textProp(words?: string, options?: {
    readonly font?: string;
}): PropSpec<string>;
declare function theirs<Type extends d.AnyWgslData = d.F32>(key: string, options?: {
    readonly type?: Type;
}): Value<Held<NoInfer<Type>>>;
type ThreadFunction = TgpuFn<(index: d.U32) => d.Void> | TgpuFn<(x: d.U32, y: d.U32) => d.Void>;
declare const THREADS: readonly [
    'agents',
    'max',
    'grid',
    'fixed',
    'pixels'
];
type Tier = 'desktop' | 'mobile';
declare const time: Value<number>;
interface TintOptions {
    readonly color?: Paint | Value<d.v4f>;
    readonly colors?: readonly Paint[];
    readonly colorBy?: 'random' | 'kind' | 'speed' | Tunable;
    readonly opacity?: Tunable;
    readonly blend?: 'over' | 'add';
}
declare namespace torque {
    export {
        alignToField,
        rest,
    };
}
type Torque = Tunable | ((field: DirectorField) => Value<number>);
declare function torus<const Given extends Readonly<Record<string, SwarmProp>> = Record<never, never>, Own = Record<never, never>>(options: TorusOptions<Given, Own>): Definition<SwarmProps<Given> & WorldProps & Own>;
interface TorusOptions<Given, Own> {
    readonly name?: string;
    readonly policy: Policy<Own> | readonly Policy<Own>[];
    readonly count?: number;
    readonly worlds?: number;
    readonly dims?: Dims;
    readonly size?: number;
    readonly dt?: Tunable;
    readonly velocityHalfLife?: Tunable;
    readonly maxNeighbors?: number;
    readonly props?: Given;
    readonly columns?: Readonly<Record<string, Input>>;
    readonly spawn?: AgentOptions['spawn'];
    readonly look?: Look;
}
declare const total: MeasureOf;
interface Trainer {
    readonly network: Network;
    step(): Promise<Generation>;
    destroy(): void;
}
interface TrainerOptions<Props> extends Partial<RolloutOptions> {
    readonly fitness: (world: Rollout) => number;
    readonly population?: number | undefined;
    readonly episodes?: number | undefined;
    readonly sigma?: number | undefined;
    readonly learningRate?: number | undefined;
    readonly seed?: number | undefined;
    readonly prop?: string | undefined;
    readonly props?: PropChanges<Props> | undefined;
}
interface Traits {
    readonly maxSpeed?: number;
    readonly maxForce?: number;
    readonly mass?: number;
    readonly panicSpeed?: number;
    readonly cruiseFloor?: number;
    readonly turnRate?: number;
    readonly turnRadius?: number;
    readonly maxPitch?: number;
    readonly bank?: number;
    readonly ground?: Ground | null;
    readonly slopePitch?: boolean;
    readonly seed?: number;
    readonly tickEvery?: number;
    readonly group?: string;
    readonly arriveRadius?: number;
    readonly behaviors?: readonly BehaviorConfig[];
}
declare function transformColor(css: string): Color;
declare function transformColorSpace(name: string): number;
interface TreeNode {
    readonly 'opaque TreeNode': [];
}
declare function treePanel(view: Watched): TreePanel;
interface TreePanel {
    readonly element: HTMLElement;
    update(): Promise<void>;
    destroy(): void;
}
type Triples = readonly ArrayLike<number>[] | ArrayLike<number>;
type Tunable = number | Value<number>;
declare function turbulence(layout: Layout, options?: TurbulenceOptions): Force;
interface TurbulenceOptions {
    readonly gain?: Tunable;
    readonly posScale?: number;
    readonly timeX?: number;
    readonly timeY?: number;
    readonly seedScale?: number;
}
declare function twinkleBrightness(layout: Layout, options?: {
    readonly freq?: Tunable;
}): Value<number>;
declare function unit<V extends d.v2f | d.v3f>(v: V): V;
interface Value<T = unknown> {
    readonly 'opaque Value': [T];
}
type Values<Specs> = {
    -readonly [Key in keyof Specs]: Specs[Key] extends PropSpec<infer Value> ? Value : never;
};
type ValueType = d.AnyWgslData | 'vec';
declare function variedHeading(layout: Layout): Value<d.v2f>;
type Vec<D extends Dims = 2> = D extends 3 ? d.v3f : d.v2f;
type Vector<D extends Dims = Dims> = D extends 3 ? {
    x: number;
    y: number;
    z: number;
} : {
    x: number;
    y: number;
};
interface View<Props = AnyProps> {
    readonly ready: Promise<void>;
    readonly status: ViewStatus;
    readonly sim: Sim<Props> | undefined;
    readonly playing: boolean;
    readonly quality: number;
    readonly props: Readonly<Props>;
    set(props: PropChanges<Props>): void;
    setChild(child: ChildSource | null): Promise<void>;
    play(options?: {
        readonly unlessReducedMotion?: boolean;
    }): void;
    pause(): void;
    resize(width: number, height: number): void;
    restart(): Promise<void>;
    destroy(): void;
}
type ViewStatus = 'starting' | 'ready' | 'fallback' | 'destroyed';
declare function volume(options?: VolumeLookOptions): Look;
declare function volume_2(layout: Layout, options?: VolumeOptions): Renderer;
interface VolumeLookOptions extends RampLookOptions {
    readonly softness?: Tunable;
    readonly orbit?: Tunable;
    readonly pitch?: Tunable;
}
interface VolumeOptions extends RendererOptions {
    readonly outRes?: number;
    readonly maxSplatSize?: number;
    readonly extQ?: number;
    readonly perspective?: Tunable;
    readonly agitation?: Tunable;
    readonly size?: Tunable;
    readonly brightness?: Tunable;
    readonly comet?: boolean;
    readonly ramp?: Ramp;
    readonly color?: Value<d.v4f> | undefined;
}
declare function vortex(target: Target, options?: VortexOptions): Force;
interface VortexOptions extends BehaviorOptions {
    readonly radius?: Tunable;
    readonly strength?: Tunable;
    readonly pull?: Tunable;
    readonly axis?: readonly [
        Tunable,
        Tunable,
        Tunable
    ];
}
declare function wallBank(layout: Layout): Force;
interface WallGrid extends Lattice {
    readonly version: number;
}
declare function wallTurn(layout: Layout): Force;
declare function wander(options?: WanderOptions): Force;
interface WanderOptions extends BehaviorOptions {
    readonly spread?: Tunable;
    readonly rate?: Tunable;
}
interface Watched {
    readonly sim: Pick<Sim, 'tree'> | undefined;
    readonly playing: boolean;
}
declare function wave(turns: number): number;
declare function when(test: TreeNode, ...behaviors: readonly Behavior[]): Action;
type Whom = number | ArrayLike<number> | string;
interface Widened<Given> {
    readonly 'opaque Widened': [Given];
}
type WithOptions<Item, Options> = readonly Item[] | readonly [
    ...Item[],
    Options
];
interface World {
    readonly min?: readonly Tunable[];
    readonly max: readonly Tunable[];
}
interface WorldProps {
    worlds: number;
    seeds: readonly number[] | null;
    shown: number;
}
declare function write(key: string, input: Input): Action;
interface Xyz {
    readonly x: number;
    readonly y: number;
    readonly z: number;
}
export {};
