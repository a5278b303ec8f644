/* One run of the rules over a room. Each file of rules gets the header, and then each part of each
 * record. */

#pragma once

#include "base/keep-error-private.h"
#include "check/keep-rules-private.h"
#include "edit/keep-id-index.h"
#include "layout/keep-walk-private.h"
#include "model/keep-part.h"
#include "model/keep-snapshot-private.h"
#include "profile/keep-profile-private.h"
#include "json/keep-json-private.h"
#include "json/keep-outline-private.h"

struct _KeepReport
{
  guint lineage;
  guint64 revision;
  GPtrArray *findings; /* in the room's order */
  GArray *versions;
  gboolean needs_migration;
  KeepSnapshot *snapshot; /* what keep_check_file() read */
  KeepVerdict verdict;
  char *room_id; /* NULL unless a server could take the file for a room */
};

typedef struct
{
  KeepSnapshot *snapshot;
  KeepProfile *profile;
  KeepReport *report;
  GBytes *file; /* NULL unless the room is still its file */
  KeepOutline outline;
  gboolean has_comments;

  /* The record being checked; NULL in the header. */
  const KeepRecord *record;
  guint index;
  guint first_finding; /* of that record */
  KeepFrame *frame;    /* outside the records of a game's save: where the outline's root lies */

  /* For keep-check-game.c */
  GArray *spans[KEEP_MAX_KINDS]; /* of each record, in the file */
  /* For keep-check-ids.c */
  GHashTable *ids[KEEP_MAX_KINDS]; /* the text of the first part that has each */
  GPtrArray *entities;             /* which residents are compared with, and so must last */
  GHashTable *owners;              /* NULL where the room keeps none */
  /* For keep-check-objects.c */
  KeepIdIndex *targets; /* NULL until a reference is met */
  gboolean has_sought_targets;
  /* For keep-check-terrain.c */
  GHashTable *unknown_tiles; /* a finding for each layer and type; NULL if they are not judged */
  /* For keep-check-meaning.c */
  KeepRect declared;
  gboolean saves_all;
  /* For keep-check-values.c */
  gboolean has_sought_flattened;
  gboolean is_flattened;
  /* For keep-check-versions.c */
  char *map_id;
  GArray *ranges;
} KeepChecker;

/* A record or one nested in it, which is an object. */
typedef struct
{
  const KeepNode *node;
  KeepKind kind;
  gboolean is_child;
  const KeepNode *position; /* NULL unless it and those around it have sound ones */
  double x;                 /* in tiles */
  double y;
} KeepCheckedPart;

/* Without a node, the finding is about the whole room. */
KeepFinding *keep_checker_add (KeepChecker *self,
                               const char *code,
                               const KeepNode *node,
                               const char *format,
                               ...) G_GNUC_PRINTF (4, 5);
char *keep_checker_dup_pointer (KeepChecker *self, const KeepNode *node);
const char *keep_checker_locate (KeepChecker *self, const char *place);
const KeepNode *
keep_checker_find_field (KeepChecker *self, const KeepCheckedPart *part, KeepRole role);
gboolean keep_checker_is_ours (KeepChecker *self, KeepKind kind);
gboolean keep_checker_holds_goods (KeepChecker *self, const KeepNode *node);
const KeepNode *keep_node_find (const KeepNode *self, const char *pointer);
int keep_compare_places (gconstpointer a, gconstpointer b);
char *keep_node_dup_word (const KeepNode *node);
