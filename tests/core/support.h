#pragma once

#include <tilekeep.h>

/* For a call that takes "&error" last and must succeed. */
#define assert_ok(call)                                                                            \
  G_STMT_START                                                                                     \
  {                                                                                                \
    GError *error = NULL;                                                                          \
    gboolean succeeded = (call) != 0;                                                              \
    g_assert_no_error (error);                                                                     \
    g_assert_true (succeeded);                                                                     \
  }                                                                                                \
  G_STMT_END

/* For one that must fail with a KeepError whose message holds @words. */
#define assert_fails(call, code, words)                                                            \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autoptr (GError) error = NULL;                                                               \
    g_assert_true ((call) == 0);                                                                   \
    g_assert_error (error, KEEP_ERROR, code);                                                      \
    assert_contains (error->message, words);                                                       \
  }                                                                                                \
  G_STMT_END

/* So that JSON needs no backslashes in C, tests write ' for ". The result lasts for the process. */
const char *json (const char *text);
KeepJson span (const char *text);
void assert_contains (const char *text, const char *part);
void assert_taken (char *actual, const char *expected);

void init_tests (int *argc, char ***argv);
void add_test (const char *path, GTestFunc func);
void add_data_test (const char *path, gconstpointer data, GTestDataFunc func);
KeepProfile *builtin_profile (void);
KeepProfile *load_profile (const char *text);
KeepRoom *try_room (const char *text, KeepProfile *profile, GError **error);
KeepRoom *load_room (const char *text);
char *dup_room_text (KeepRoom *room);
char *dup_value (KeepRoom *room, const char *pointer);
KeepTile get_edit (KeepRoom *room, gint32 x, gint32 y);
KeepHandle get_handle (KeepRoom *room, KeepKind kind, guint index);
void paint (KeepRoom *room, KeepRect cells, KeepTile tile);
void set (KeepRoom *room, const char *pointer, const char *value);

/* Each test has a folder of its own. These paths last for the process. */
const char *scratch_path (const char *name);
const char *write_scratch (const char *name, const char *text);
char *dup_file (const char *path);

/* A room and its file. */
typedef struct
{
  const char *path;
  KeepStore *store;
  KeepRoom *room;
} Opened;

GBytes *dup_bytes (const char *path);
const char *write_room (const char *name, KeepRoom *room);
Opened open_path (const char *path);
void close_opened (Opened *self);
gboolean save (Opened *self, GError **error);
char *dup_stored (const char *path, const char *pointer);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Opened, close_opened)

/* random-room.c */
char *make_random_value (GRand *random, int depth);
char *make_random_room (GRand *random, gboolean is_untidy);
void make_random_edit (GRand *random, KeepRoom *room, KeepTransaction *transaction);
