#pragma once

#include "diff/keep-diff.h"

G_BEGIN_DECLS

/**
 * KeepRestoreFlags:
 * @KEEP_RESTORE_TERRAIN_ONLY: only cells come back, and no record changes
 * @KEEP_RESTORE_EXACT_GOODS: what comes back holds just what it held, even where that creates or
 * destroys goods
 *
 * How to restore from a backup.
 */
typedef enum
{
  KEEP_RESTORE_TERRAIN_ONLY = 1 << 0,
  KEEP_RESTORE_EXACT_GOODS = 1 << 1,
} KeepRestoreFlags;

/**
 * KeepTransferType:
 * @KEEP_TRANSFER_TAKEN: out of a record that is not restored, and had gained them
 * @KEEP_TRANSFER_GIVEN: to one that had lost them
 * @KEEP_TRANSFER_WITHHELD: not returned to a restored record, since nobody has gained them
 * @KEEP_TRANSFER_LEFT: in a restored record, since nobody has lost them
 * @KEEP_TRANSFER_CREATED: only with %KEEP_RESTORE_EXACT_GOODS
 * @KEEP_TRANSFER_DESTROYED: likewise
 * @KEEP_TRANSFER_DISPLACED: a whole record is not returned, since another has its id now; the item
 *   is its title
 *
 * What a partial restore did with some goods.
 */
typedef enum
{
  KEEP_TRANSFER_TAKEN,
  KEEP_TRANSFER_GIVEN,
  KEEP_TRANSFER_WITHHELD,
  KEEP_TRANSFER_LEFT,
  KEEP_TRANSFER_CREATED,
  KEEP_TRANSFER_DESTROYED,
  KEEP_TRANSFER_DISPLACED,
} KeepTransferType;

/**
 * KeepTransfer:
 * @type: what was done
 * @item: the name of the item
 * @count: how many of it
 * @message: a translated, printable line
 *
 * What a partial restore did with some goods, so that the room's total stays the same. Only the
 * library makes one, so it may grow.
 */
typedef struct
{
  KeepTransferType type;
  char *item;
  double count;
  char *message;
} KeepTransfer;

KEEP_API GType keep_transfer_get_type (void);
KEEP_API gboolean keep_transfer_is_shortfall (const KeepTransfer *self);
KEEP_API GPtrArray *keep_transaction_restore (KeepTransaction *self,
                                              KeepSnapshot *backup,
                                              const KeepRegion *region,
                                              const char *player,
                                              KeepRestoreFlags flags,
                                              KeepProgress *progress,
                                              GError **error);

G_END_DECLS
