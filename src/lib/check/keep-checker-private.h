/* One run of the rules over a room. Each file of rules gets the header, and then each part of each
 * record. */

#pragma once

#include "base/keep-error-private.h"
#include "check/keep-rules-private.h"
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

  /* keep-check-shape.c */
  GHashTable *ids[KEEP_N_KINDS];
  /* keep-check-meaning.c */
  GHashTable *players; /* their ids; NULL where the room keeps none */
  KeepRect declared;
  gboolean saves_all;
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

/* keep-check.c. Without a node, the finding is about the whole room. */
KeepFinding *keep_checker_add (KeepChecker *self,
                               const char *code,
                               const KeepNode *node,
                               const char *format,
                               ...) G_GNUC_PRINTF (4, 5);
char *keep_checker_dup_pointer (KeepChecker *self, const KeepNode *node);
const char *keep_checker_locate (KeepChecker *self, const char *place);

char *keep_node_dup_word (const KeepNode *node);
KeepReport *keep_check_versions (KeepSnapshot *snapshot);
gboolean keep_check_savable (KeepProfile *profile,
                             const KeepRecord *record,
                             const KeepNode *root,
                             GError **error);

void keep_check_header_versions (KeepChecker *self, const KeepNode *header);
void keep_check_part_versions (KeepChecker *self, const KeepCheckedPart *part);
void keep_list_record_versions (KeepChecker *self);

void keep_check_header_shape (KeepChecker *self, const KeepNode *header, const char *path);
void keep_check_part_shape (KeepChecker *self, KeepCheckedPart *part);
void keep_check_keys (KeepChecker *self, const KeepNode *root);
void keep_check_quirks (KeepChecker *self);
gboolean
keep_check_number (KeepChecker *self, const KeepNode *node, const char *code, double *number);
void keep_check_amount (KeepChecker *self, const KeepNode *node);
void keep_check_time (KeepChecker *self, const KeepNode *node);
gboolean keep_check_type (KeepChecker *self, const KeepNode *node, KeepJsonType type);

gboolean keep_check_header_meaning (KeepChecker *self, const KeepNode *header, GError **error);
void keep_check_part_meaning (KeepChecker *self, const KeepCheckedPart *part);

gboolean keep_check_terrain (KeepChecker *self, const KeepNode *header, GError **error);

void keep_check_secrets (KeepChecker *self, const KeepNode *root, KeepJson text);
