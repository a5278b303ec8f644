#include "config.h"

#include "widgets/keep-string-list.h"

/* Makes the list hold @strings. Those that stay the same at either end keep their widgets. */
void
keep_string_list_update (GtkStringList *self, const char *const *strings)
{
  guint old_end = g_list_model_get_n_items (G_LIST_MODEL (self));
  guint end = g_strv_length ((char **) strings);
  guint start = 0;
  g_autofree const char **between = NULL;

  while (start < MIN (old_end, end) &&
         g_str_equal (gtk_string_list_get_string (self, start), strings[start]))
    start++;
  while (start < MIN (old_end, end) &&
         g_str_equal (gtk_string_list_get_string (self, old_end - 1), strings[end - 1]))
    {
      old_end--;
      end--;
    }
  between = g_new0 (const char *, end - start + 1);
  memcpy (between, strings + start, (end - start) * sizeof *between);
  gtk_string_list_splice (self, start, old_end - start, between);
}
