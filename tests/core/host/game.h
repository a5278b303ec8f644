#pragma once

#include "../support.h"

/* A host whose clock moves only when the test says so. */
typedef struct
{
  KeepHostSettings settings;
  const char *profile; /* its text; NULL for the built-in one */
  KeepHost *host;
  KeepHostedRoom *room;
  const char *path;
  gint64 now;
  GString *events; /* a line for each event and each line of the log */
  guint n_saves;
  double slowness; /* the seconds that a save takes */
  gboolean vetoes;
  gboolean edits_while_saving;
  KeepHandle removed_while_saving;
  int heat; /* a chunk component */
} Game;

typedef struct
{
  gboolean is_answered;
  char *result;
  GError *error;
} Answer;

void clear_answer (Answer *self);
void on_answer (KeepJson result, const GError *error, gpointer user_data);
void dig (Game *game, gint64 x, KeepTile tile);
void start (Game *game);
void pass (Game *game, double seconds);
void assert_saves_in (Game *game, double seconds);
KeepHandle put (Game *game, KeepKind kind, KeepHandle handle, const char *record);
char *dup_on_disk (Game *game, const char *pointer);
void add_for_both (const char *path, void (*test) (Game *game));

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Answer, clear_answer)
