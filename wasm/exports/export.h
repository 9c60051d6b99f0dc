#pragma once

// Makes the function that follows callable from JavaScript under `name`.
#define EXPORT(name) __attribute__((export_name(#name)))
