#include "config.h"

#include "diff/keep-transfer-private.h"

static void
clear_transfer (gpointer data)
{
  KeepTransfer *self = data;

  g_free (self->item);
  g_free (self->message);
}

static void
unref_transfer (gpointer transfer)
{
  g_atomic_rc_box_release_full (transfer, clear_transfer);
}

G_DEFINE_BOXED_TYPE (KeepTransfer, keep_transfer, g_atomic_rc_box_acquire, unref_transfer)

GPtrArray *
keep_transfer_list_new (void)
{
  return g_ptr_array_new_with_free_func (unref_transfer);
}

/* Takes the transfer's texts. */
void
keep_transfer_list_add (GPtrArray *self, KeepTransfer transfer)
{
  g_ptr_array_add (self, g_atomic_rc_box_dup (sizeof transfer, &transfer));
}

/**
 * keep_transfer_is_shortfall:
 * @self: a transfer
 *
 * Tells whether it leaves a restored record different from the backup's.
 *
 * Returns: %TRUE if goods or a record were withheld, or goods were left there
 *
 * Since: 0.2
 */
gboolean
keep_transfer_is_shortfall (const KeepTransfer *self)
{
  g_return_val_if_fail (self != NULL, FALSE);

  return self->type == KEEP_TRANSFER_WITHHELD || self->type == KEEP_TRANSFER_LEFT ||
         self->type == KEEP_TRANSFER_DISPLACED;
}
