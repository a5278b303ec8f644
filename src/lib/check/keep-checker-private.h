/* One run of the rules over a room. Each file of rules gets the header, and then each part of each
 * record. */

#pragma once

#include "base/keep-error-private.h"
#include "check/keep-rules-private.h"
#include "layout/keep-walk-private.h"
#include "model/keep-part.h"
#include "model/keep-snapshot-private.h"
#include "profile/keep-profile-private.h"
#include "json/keep-json-private.h"
#include "json/keep-outline-private.h"

struct _KeepReport
{
  guint64 revision;
  GPtrArray *findings; /* in the room's order */
  GArray *versions;
  gboolean needs_migration;
  KeepSnapshot *snapshot; /* what keep_check_file() read */
  gboolean is_of_other_file;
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

  /* keep-check-game.c */
  GArray *spans[KEEP_MAX_KINDS]; /* of each record, in the file */
  /* keep-check-ids.c */
  GHashTable *ids[KEEP_MAX_KINDS]; /* the text of the first part that has each */
  GPtrArray *entities;             /* which residents are compared with, and so must last */
  GHashTable *owners;              /* NULL where the room keeps none */
  /* keep-check-terrain.c */
  GHashTable *unknown_tiles; /* a finding for each layer and type; NULL if they are not judged */
  /* keep-check-meaning.c */
  KeepRect declared;
  gboolean saves_all;
  /* keep-check-values.c */
  gboolean has_sought_flattened;
  gboolean is_flattened;
  /* keep-check-versions.c */
  char *map_id;
  GArray *spreads;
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

/* keep-report.c */
KeepReport *keep_report_new (guint64 revision);
KeepFinding *
keep_report_add (KeepReport *self, const char *code, const char *pointer, const char *message);
void keep_report_add_version (KeepReport *self,
                              const char *title,
                              const char *found,
                              const char *supported,
                              gboolean is_sound);
void keep_finding_set_fix (KeepFinding *self, char *value);
void keep_finding_set_pointer (KeepFinding *self, char *pointer);

/* keep-checker.c. Without a node, the finding is about the whole room. */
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

/* keep-check.c */
KeepReport *keep_check_versions (KeepSnapshot *snapshot);

/* keep-check-versions.c */
void keep_check_header_versions (KeepChecker *self, const KeepNode *header);
void keep_check_games_header (KeepChecker *self);
void keep_check_part_versions (KeepChecker *self, const KeepCheckedPart *part);
void keep_list_record_versions (KeepChecker *self);

/* keep-check-shape.c */
void keep_check_header_shape (KeepChecker *self, const KeepNode *header, const char *path);
void keep_check_part_shape (KeepChecker *self, KeepCheckedPart *part);
gboolean keep_is_usual_stat (const char *name);

/* keep-check-values.c */
guint keep_count_key (GHashTable *counts, KeepJson key);
void keep_report_repeated_key (KeepChecker *self, const KeepNode *member);
void keep_check_keys (KeepChecker *self, const KeepNode *root);
void keep_check_lost_values (KeepChecker *self, const KeepNode *root);
void keep_check_any_json (KeepChecker *self, const KeepNode *root);
void keep_check_quirks (KeepChecker *self);
gboolean
keep_check_number (KeepChecker *self, const KeepNode *node, const char *code, double *number);
gboolean
keep_check_coordinate (KeepChecker *self, const KeepNode *node, double per_tile, double *place);
gboolean keep_check_position_text (KeepChecker *self, const KeepNode *node, double place[2]);
void keep_check_amount (KeepChecker *self, const KeepNode *node);
void keep_check_time (KeepChecker *self, const KeepNode *node);
gboolean keep_check_type (KeepChecker *self, const KeepNode *node, KeepJsonType type);

/* keep-check-ids.c */
gboolean keep_gather_owners (KeepChecker *self, GError **error);
void keep_check_owner (KeepChecker *self, const KeepCheckedPart *part);
void keep_check_id (KeepChecker *self, const KeepCheckedPart *part);

/* keep-check-meaning.c */
void keep_check_header_meaning (KeepChecker *self, const KeepNode *header);
void keep_check_part_meaning (KeepChecker *self, const KeepCheckedPart *part);
void keep_check_range (KeepChecker *self, const KeepNode *stat, double least, double most);
void keep_check_ranges (KeepChecker *self, const KeepNode *component);
void
keep_check_stack (KeepChecker *self, const KeepNode *item, KeepJson name, const KeepNode *count);

/* keep-check-fields.c */
void keep_check_games_record (KeepChecker *self, const KeepCheckedPart *part);

/* keep-check-game.c */
gboolean keep_check_game_text (KeepChecker *self, KeepProgress *progress, GError **error);

/* keep-check-terrain.c */
void keep_prepare_tile_check (KeepChecker *self);
KeepFinding *keep_check_tile (KeepChecker *self,
                              const KeepNode *list,
                              KeepLayer layer,
                              KeepRect cells,
                              KeepTile tile,
                              guint64 count);
void keep_check_grids (KeepChecker *self);
gboolean keep_check_terrain (KeepChecker *self, const KeepNode *header, GError **error);

/* keep-check-secrets.c */
void keep_check_secrets (KeepChecker *self, const KeepNode *root);
void keep_check_comments (KeepChecker *self, KeepJson text);
