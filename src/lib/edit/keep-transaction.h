#pragma once

#include "edit/keep-change-set.h"

G_BEGIN_DECLS

/**
 * KeepTransaction:
 *
 * The only way to change a room. Each call takes effect at once, so a brush stroke
 * shows as it is drawn, but freeing the transaction takes everything back unless it
 * was committed. After a call has failed, free it.
 */
typedef struct _KeepTransaction KeepTransaction;

#define KEEP_TYPE_TRANSACTION (keep_transaction_get_type ())
KEEP_API GType keep_transaction_get_type (void);

KEEP_API KeepTransaction *keep_transaction_new (KeepRoom *room, const char *label, GError **error);
KEEP_API KeepChangeSet *keep_transaction_commit (KeepTransaction *self);
KEEP_API void keep_transaction_roll_back (KeepTransaction *self);
KEEP_API gboolean keep_transaction_is_open (KeepTransaction *self);
KEEP_API void keep_transaction_free (KeepTransaction *self);
KEEP_API KeepSnapshot *keep_transaction_get_snapshot (KeepTransaction *self);

KEEP_API gboolean keep_transaction_paint (KeepTransaction *self,
                                          KeepRect cells,
                                          KeepTile tile,
                                          GError **error);

KEEP_API gboolean keep_transaction_paint_layer (
    KeepTransaction *self, KeepLayer layer, const KeepRect *cells, KeepTile tile, GError **error);

KEEP_API gboolean keep_transaction_paint_cells (KeepTransaction *self,
                                                gint64 x,
                                                gint64 y,
                                                gint64 width,
                                                gint64 height,
                                                KeepTile tile,
                                                GError **error);
KEEP_API gboolean keep_transaction_write_rect (KeepTransaction *self,
                                               KeepLayer layer,
                                               const KeepRect *cells,
                                               const KeepTile *tiles,
                                               gsize n_tiles,
                                               GError **error);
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

KEEP_API gboolean keep_transaction_set_base (KeepTransaction *self,
                                             const char *seed,
                                             const char *generator,
                                             const char *floor,
                                             GError **error);

KEEP_API GStrv keep_profile_list_blueprints (KeepProfile *profile, KeepKind kind);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepTransaction, keep_transaction_free)

G_END_DECLS

#ifdef KEEP_COMPILATION
#include "edit/keep-transaction-internal.h"
#endif
