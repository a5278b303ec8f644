/* A lenient parser for one fragment of a damaged file: the text between two holes or breaks. It
 * need not know how deep it starts, since each closing bracket without an opening one shows one
 * more level around it. */

#pragma once

#include "base/keep-progress.h"
#include "json/keep-json-private.h"

typedef enum
{
  KEEP_FIXUP_SYNTAX,    /* it has one reading */
  KEEP_FIXUP_UNCERTAIN, /* the value is for the user to decide */
  KEEP_FIXUP_ENCODING,  /* likewise, and another encoding might explain it */
  KEEP_FIXUP_COMMENT,
} KeepFixupType;

/* Text to put in place of a span, which may be empty. */
typedef struct
{
  KeepJson span;
  KeepFixupType type;
  const char *cause; /* not yet translated */
  char *replacement;
} KeepFixup;

typedef struct
{
  KeepJson key;
  KeepJson value;
  gboolean is_list; /* in square brackets, and not an unreadable text that only begins with one */
} KeepItem;

/* An object or list of which only some items may be there. */
typedef struct
{
  char type;              /* '{', '[', or NUL while that is not known */
  KeepJson whole;         /* from the first whole item to the last */
  GArray *members;        /* a KeepItem for each whole one, in an outer level that is an object */
  KeepJson open_key;      /* of the member whose value is cut off */
  const char *closer;     /* NULL if it does not close in the fragment */
  const char *opener;     /* likewise */
  KeepJson key;           /* its own name, if it opens in an object */
  const char *open_value; /* where the value that is cut off starts, if that was reached */
  const char *missing_first; /* the comma that stands for a list's first item, if one does */
} KeepLevel;

typedef struct
{
  /* What to parse. */
  const char *start;
  const char *end;
  char first_type;   /* of the level that it starts in, if that is known */
  gboolean is_root;  /* that level is the room itself, so its closing brace ends the fragment */
  gboolean is_probe; /* only to see whether it parses: nothing doubtful is forgiven, and it stops
                        when sure */
  GArray *fixups;    /* appended to, in order; NULL in a probe */
  KeepProgress *progress;
  int noise_margin;   /* so many bytes at the end may be noise */
  gboolean has_grids; /* lists may be grids, so a comma too many stands for an item */

  /* What was found. */
  GArray *outer;      /* KeepLevel, from the innermost out; the last one is where it ends */
  GArray *opened;     /* likewise: the containers in that last one that are cut off */
  const char *broken; /* where the grammar breaks; NULL if it does not */
  gboolean is_sure;   /* a probe has seen enough */

  gsize n_tokens;
  gsize n_strings;

  const char *at;
  guint depth;
  gboolean is_stopped;
} KeepFragmentParser;

void keep_fragment_parser_parse (KeepFragmentParser *self);
void keep_fragment_parser_clear (KeepFragmentParser *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KeepFragmentParser, keep_fragment_parser_clear)

/* Where a fix-up's replacement went in the text that was put together. */
typedef struct
{
  const KeepFixup *fixup;
  gsize offset;
} KeepAppliedFixup;

static inline KeepJson
keep_span (const char *from, const char *to)
{
  return (KeepJson){ from, to - from };
}

static inline gboolean
keep_starts_with (const char *at, const char *end, const char *word)
{
  return at != NULL && (gsize) (end - at) >= strlen (word) && memcmp (at, word, strlen (word)) == 0;
}

static inline gboolean
keep_is_one_of (char c, const char *set)
{
  return c != '\0' && strchr (set, c) != NULL;
}

static inline const char *
keep_skip_white (const char *at, const char *end)
{
  while (at < end && g_ascii_isspace (*at))
    at++;
  return at;
}

static inline char
keep_level_get_closer (const KeepLevel *self)
{
  if (self->opener != NULL && *self->opener == '(')
    return ')';
  return self->type == '{' ? '}' : ']';
}

static inline KeepLevel *
keep_fragment_parser_get_level (const KeepFragmentParser *self, guint index)
{
  return &g_array_index (self->outer, KeepLevel, index);
}

/* The container that is cut off at @depth within the last level, from 0; past those, an empty one.
 */
static inline const KeepLevel *
keep_fragment_parser_get_opened (const KeepFragmentParser *self, guint depth)
{
  static const KeepLevel none;

  return depth < self->opened->len
             ? &g_array_index (self->opened, KeepLevel, self->opened->len - 1 - depth)
             : &none;
}
