#pragma once

#include "edit/keep-change-set.h"

G_BEGIN_DECLS

/* One call paints at most this many cells: 4096 × 4096. */
#define KEEP_MAX_PAINT_CELLS (1 << 24)

/**
 * KeepTransaction:
 *
 * The only way to change a room. Each call takes effect at once, so a brush stroke
 * shows as it is drawn, but freeing the transaction takes everything back unless it
 * was committed. After a call has failed, free it.
 */
typedef struct _KeepTransaction KeepTransaction;

KEEP_API KeepTransaction *keep_transaction_new (KeepRoom *room, const char *label, GError **error);
KEEP_API KeepChangeSet *keep_transaction_commit (KeepTransaction *self);
KEEP_API gboolean keep_transaction_is_open (KeepTransaction *self);
KEEP_API void keep_transaction_free (KeepTransaction *self);
KEEP_API KeepSnapshot *keep_transaction_get_snapshot (KeepTransaction *self);

KEEP_API gboolean keep_transaction_paint (KeepTransaction *self,
                                          KeepRect cells,
                                          KeepTile tile,
                                          GError **error);

KEEP_API gboolean keep_transaction_paint_layer (
    KeepTransaction *self, KeepLayer layer, KeepRect cells, KeepTile tile, GError **error);

KEEP_API KeepHandle keep_transaction_add_record (KeepTransaction *self,
                                                 KeepKind kind,
                                                 const char *json,
                                                 GError **error);
KEEP_API KeepHandle keep_transaction_place (KeepTransaction *self,
                                            KeepKind kind,
                                            const char *blueprint,
                                            double x,
                                            double y,
                                            GError **error);
KEEP_API gboolean keep_transaction_move (KeepTransaction *self,
                                         KeepHandle handle,
                                         const char *part,
                                         double dx,
                                         double dy,
                                         GError **error);
KEEP_API gboolean keep_transaction_move_to_safety (KeepTransaction *self,
                                                   KeepHandle handle,
                                                   GError **error);
KEEP_API gboolean keep_transaction_set_field (KeepTransaction *self,
                                              KeepHandle handle,
                                              const char *pointer,
                                              const char *json,
                                              GError **error);
KEEP_API gboolean keep_transaction_set (KeepTransaction *self,
                                        const char *pointer,
                                        const char *json,
                                        GError **error);

KEEP_API gboolean keep_transaction_set_remainder (KeepTransaction *self,
                                                  KeepJson remainder,
                                                  GError **error);
KEEP_API gboolean keep_transaction_set_base (KeepTransaction *self,
                                             const char *seed,
                                             const char *generator,
                                             const char *floor,
                                             GError **error);

KEEP_API GStrv keep_profile_list_blueprints (KeepProfile *profile, KeepKind kind);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepTransaction, keep_transaction_free)

G_END_DECLS
