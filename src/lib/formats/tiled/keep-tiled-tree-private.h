#pragma once

#include "formats/tiled/keep-tiled-private.h"

JsonNode *keep_tiled_get (JsonObject *object, const char *name);
gboolean keep_tiled_has (JsonObject *object, const char *name);
JsonObject *keep_tiled_as_object (JsonNode *node);
JsonObject *keep_tiled_get_object (JsonObject *object, const char *name);
JsonArray *keep_tiled_get_list (JsonObject *object, const char *name);
guint keep_tiled_count (JsonObject *object, const char *name);
JsonObject *keep_tiled_next (JsonObject *object, const char *name, guint *index);
KeepNames keep_tiled_list_names (JsonObject *object);
const char *keep_names_next (KeepNames *self);
void keep_names_clear (KeepNames *self);
gboolean keep_tiled_is_empty (JsonObject *object);
GType keep_tiled_get_value_type (JsonNode *node);
gboolean keep_tiled_is_number (JsonNode *node);
const char *keep_tiled_get_text (JsonObject *object, const char *name, const char *usual);
gboolean keep_tiled_is_text (JsonObject *object, const char *name, const char *text);
double keep_tiled_get_number (JsonObject *object, const char *name, double usual);
gint64 keep_tiled_get_int (JsonObject *object, const char *name);
gboolean keep_tiled_is_on (JsonObject *object, const char *name);
JsonObject *
keep_tiled_find (JsonObject *object, const char *list, const char *member, const char *text);
JsonObject *keep_tiled_find_property (JsonObject *object, const char *name);
const char *keep_tiled_get_property (JsonObject *object, const char *name);
void keep_tiled_add_property (JsonObject *object, const char *name, const char *text);
JsonNode *keep_tiled_new_number (double number);
void keep_tiled_set_number (JsonObject *object, const char *name, double number);
void keep_tiled_set_pair (
    JsonObject *object, const char *name, const char *axes, double first, double second);
void keep_tiled_put (JsonObject *object, const char *name, JsonNode *node);
void keep_tiled_put_object (JsonObject *object, const char *name, JsonObject *value);
JsonNode *keep_tiled_take (JsonObject *object, const char *name);
void keep_tiled_remove (JsonObject *object, const char *names);
gboolean keep_is_one_of (const char *name, const char *names);
JsonObject *keep_tiled_ensure_object (JsonObject *object, const char *name);
JsonArray *keep_tiled_ensure_list (JsonObject *object, const char *name);
void keep_tiled_add (JsonObject *object, const char *name, JsonObject *item);
JsonObject *keep_tiled_append (JsonObject *object, const char *name);
JsonNode *keep_tiled_copy_node (JsonNode *node);
JsonObject *keep_tiled_copy (JsonObject *object, const char *left_out);
void
keep_tiled_copy_member (JsonObject *to, const char *name, JsonObject *from, const char *member);
gboolean keep_tiled_equal_objects (JsonObject *a, JsonObject *b);
gboolean keep_tiled_equal (JsonNode *a, JsonNode *b);
void keep_tiled_walk (JsonObject *object, const char *role, KeepTiledFunc func, gpointer user_data);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KeepNames, keep_names_clear)
