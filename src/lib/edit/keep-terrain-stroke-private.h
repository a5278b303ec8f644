#pragma once

#include "edit/keep-paint.h"

/* Writes the cells of @region, and fails if a game's layout refuses one. */
typedef gboolean (*KeepPaintFunc) (KeepTransaction *transaction,
                                   const KeepRegion *region,
                                   gconstpointer data,
                                   GError **error);

/* keep-stroke.c */
gboolean keep_transaction_paint_what_fits (KeepTransaction *self,
                                           const KeepRegion *region,
                                           KeepLayer layer,
                                           KeepPaintFunc func,
                                           gconstpointer data,
                                           GError **refusal,
                                           GError **error);

/* keep-terrain-stroke.c */
gboolean keep_transaction_paint_terrain (KeepTransaction *self,
                                         const KeepRegion *region,
                                         const KeepInk *ink,
                                         KeepProgress *progress,
                                         GError **refusal,
                                         GError **error);
