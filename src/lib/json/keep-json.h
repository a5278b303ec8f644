#pragma once

#include <json-glib/json-glib.h>

#include "base/keep-api.h"

G_BEGIN_DECLS

/**
 * KeepJson: (skip)
 * @text: the value's first byte, or %NULL where there is no value
 * @length: its length in bytes
 *
 * One JSON value, as a span of text that someone else owns. The text is known
 * to be sound, but may hold comments and trailing commas. Every function accepts
 * an absent value, so look-ups can be chained.
 */
typedef struct
{
  const char *text;
  gsize length;
} KeepJson;

#define KEEP_JSON_NONE ((KeepJson){ NULL, 0 })

/* Declares a callback's first parameter as a KeepJson. Introspection cannot describe a structure
 * that is passed by value. These processors pass this one exactly as they pass its two members, so
 * other languages are shown those, and get the text as bytes. */
#ifdef __GI_SCANNER__
#if !defined(_WIN32) && (defined(__x86_64__) || defined(__i386__) || defined(__aarch64__) ||       \
                         defined(__arm__) || defined(__powerpc64__) || defined(__riscv))
#define KEEP_JSON_PARAMETER(name) const char *name, gsize name##_length
#endif
#endif
#ifndef KEEP_JSON_PARAMETER
#define KEEP_JSON_PARAMETER(name) KeepJson name
#endif

KEEP_API gboolean keep_json_get_int (KeepJson value, gint64 *number);
KEEP_API gboolean keep_json_get_double (KeepJson value, double *number);
KEEP_API char *keep_json_dup_string (KeepJson value);

KEEP_API JsonNode *keep_json_dup_node (KeepJson value);

KEEP_API KeepJson keep_json_lookup (KeepJson root, const char *pointer);
KEEP_API char *keep_json_pointer_append (const char *pointer, const char *name);

KEEP_API char *keep_json_format (const char *pattern, ...);

G_END_DECLS

#ifdef KEEP_COMPILATION
#include "json/keep-json-internal.h"
#endif
