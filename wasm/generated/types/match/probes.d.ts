/**
 * @param {import('../boundary/core.js').Core} core
 * @returns {Probe[]}
 */
export function readProbes(core: import("../boundary/core.js").Core): Probe[];
export type Probe = {
    /**
     * a marker says that a host has listed paths
     */
    kind: "host" | "marker" | "path";
    /**
     * the entry that was looked for
     */
    expression: string;
    anyCase: boolean;
    hit: boolean;
    /**
     * its bits are set, but it is a protected host
     */
    exception: boolean;
    stages: {
        block: number;
        bits: {
            position: number;
            set: boolean;
        }[];
    }[];
};
