/* One choice of a guess: a list of its options and, if the choice is a number, a spin button. */

#include "config.h"

#include "guess/keep-guess-row.h"
#include "widgets/keep-widgets.h"

struct _KeepGuessRow
{
  AdwComboRow parent_instance;

  GtkSpinButton *number;

  KeepGuess *guess;
  KeepGuessChoice choice;
  GStrv options; /* those that are listed */
  gboolean is_syncing;
};

G_DEFINE_FINAL_TYPE (KeepGuessRow, keep_guess_row, ADW_TYPE_COMBO_ROW)

static void
on_option_chosen (KeepGuessRow *self)
{
  guint option = adw_combo_row_get_selected (ADW_COMBO_ROW (self));

  if (self->is_syncing || self->guess == NULL || option == GTK_INVALID_LIST_POSITION)
    return;
  keep_guess_set_option (self->guess, self->choice, option);
  gtk_widget_activate_action (GTK_WIDGET (self), "guess.update", NULL);
}

static void
on_number_changed (KeepGuessRow *self)
{
  if (self->is_syncing || self->guess == NULL)
    return;
  keep_guess_set_number (self->guess, self->choice,
                         (guint) gtk_spin_button_get_value_as_int (self->number));
  gtk_widget_activate_action (GTK_WIDGET (self), "guess.update", NULL);
}

/* The row hides where the choice does not apply. */
void
keep_guess_row_show (KeepGuessRow *self, KeepGuess *guess, KeepGuessChoice choice)
{
  g_auto (GStrv) old = self->options;
  guint number = keep_guess_get_number (guess, choice);

  g_set_object (&self->guess, guess);
  self->choice = choice;
  self->options = keep_guess_list_options (guess, choice);

  self->is_syncing = TRUE;
  if (old == NULL || !g_strv_equal ((const char *const *) old, (const char *const *) self->options))
    {
      g_autoptr (GtkStringList) labels = gtk_string_list_new ((const char *const *) self->options);

      adw_combo_row_set_model (ADW_COMBO_ROW (self), G_LIST_MODEL (labels));
    }
  adw_combo_row_set_selected (ADW_COMBO_ROW (self), keep_guess_get_option (guess, choice));
  gtk_spin_button_set_value (self->number, number);
  self->is_syncing = FALSE;

  keep_set_accessible_label (self->number,
                             adw_preferences_row_get_title (ADW_PREFERENCES_ROW (self)));
  gtk_widget_set_visible (GTK_WIDGET (self->number), number > 0);
  gtk_widget_set_visible (GTK_WIDGET (self), self->options[0] != NULL);
}

/* AdwComboRow's own list cuts an option off after a few words, so the row has one with wider
 * labels. */
static void
on_setup (KeepGuessRow *self, GtkListItem *item)
{
  gtk_list_item_set_child (item,
                           g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize",
                                         PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 64, NULL));
}

static void
on_bind (KeepGuessRow *self, GtkListItem *item)
{
  gtk_label_set_text (GTK_LABEL (gtk_list_item_get_child (item)),
                      gtk_string_object_get_string (gtk_list_item_get_item (item)));
}

static void
keep_guess_row_dispose (GObject *object)
{
  g_clear_object (&KEEP_GUESS_ROW (object)->guess);
  g_clear_pointer (&KEEP_GUESS_ROW (object)->options, g_strfreev);
  G_OBJECT_CLASS (keep_guess_row_parent_class)->dispose (object);
}

static void
keep_guess_row_class_init (KeepGuessRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = keep_guess_row_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               KEEP_RESOURCE ("guess/keep-guess-row.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepGuessRow, number);
  gtk_widget_class_bind_template_callback (widget_class, on_option_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_number_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_setup);
  gtk_widget_class_bind_template_callback (widget_class, on_bind);
}

static void
keep_guess_row_init (KeepGuessRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
