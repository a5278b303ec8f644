/* A *branch* is a sample of the values at one path of a file, such as the member "type" of each
 * item of "/tiles". A guess reasons about branches, so that its cost does not grow with the file.
 * They are read when first asked for, and last as long as their tree. */

#pragma once

#include "guess/keep-skim-private.h"

typedef struct
{
  KeepSkim skim;
  KeepProgress *progress; /* once it is cancelled, every new branch is empty */
  GPtrArray *branches;
  gsize work;
} KeepTree;

/* Of the values that are no null, list or object. */
typedef struct
{
  guint n_values;
  guint n_distinct;
  KeepJson commonest;
  double least;
  double most;
  gboolean has_fractions;
} KeepTally;

typedef struct _KeepBranch KeepBranch;

struct _KeepBranch
{
  KeepTree *tree;
  KeepBranch *parent;
  char *name;        /* the member's name or index; NULL for the root and for a branch of items */
  GArray *specimens; /* in the file's order; each one's owner is its place in the parent's */
  double total;      /* about how many such values the whole file has */
  gboolean is_characters; /* its values are characters or fields of texts, without quotes */
  const char
      *separators; /* if its values are texts such as "3,0,12", whose items are their fields */

  KeepJsonType type; /* the commonest, but for null */
  guint n_typed;     /* how many specimens have it */
  guint n_nulls;
  guint usual_length; /* in items, of those */
  guint n_usual;      /* how many have that length */
  guint longest;

  KeepBranch *items;
  GPtrArray *members;
  KeepTally *tally;
};

/* keep-branch.c */
KeepBranch *keep_tree_read (KeepTree *self, GBytes *text, KeepProgress *progress, GError **error);
void keep_tree_clear (KeepTree *self);

KeepBranch *keep_branch_get_items (KeepBranch *self);
GPtrArray *keep_branch_get_members (KeepBranch *self);
KeepBranch *keep_branch_get_member (KeepBranch *self, const char *name);
GPtrArray *keep_branch_list_fields (KeepBranch *self, guint depth);
const KeepTally *keep_branch_get_tally (KeepBranch *self);

guint keep_branch_find_owner (const KeepBranch *self, guint index, const KeepBranch *ancestor);
KeepJson *keep_branch_align (const KeepBranch *self, const KeepBranch *ancestor);
gboolean keep_branch_is_within (const KeepBranch *self, const KeepBranch *ancestor);
guint keep_branch_count_steps (const KeepBranch *self, const KeepBranch *ancestor);
const char *keep_branch_get_nearest_name (const KeepBranch *self);
gboolean keep_branch_has_even_lengths (const KeepBranch *self);
guint keep_hash_json (KeepJson value);

static inline guint
keep_branch_count (const KeepBranch *self)
{
  return self->specimens->len;
}

static inline const KeepSpecimen *
keep_branch_get (const KeepBranch *self, guint index)
{
  return &g_array_index (self->specimens, KeepSpecimen, index);
}

static inline gboolean
keep_branch_is_container (const KeepBranch *self)
{
  return self->type == KEEP_JSON_ARRAY || self->type == KEEP_JSON_OBJECT;
}

/* Whether its values could be tiles. */
static inline gboolean
keep_branch_is_plain (const KeepBranch *self)
{
  return self->n_typed > 0 && !keep_branch_is_container (self);
}

/* The share of @ancestor's values that have this member, from 0 to 1. */
static inline double
keep_branch_get_presence (const KeepBranch *self, const KeepBranch *ancestor)
{
  return (double) self->n_typed / MAX (ancestor->n_typed, 1);
}

/* keep-words.c. Each @words is lower-case words between spaces. A name may be NULL. */
gboolean keep_name_has_word (const char *name, const char *words);
gboolean keep_name_has_only (const char *name, const char *words);
gboolean keep_name_ends_in (const char *name, const char *words);
gboolean keep_names_share_word (const char *a, const char *b);
