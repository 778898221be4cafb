// Generated from wgsl/ by `deno task build`. Do not edit.

