/* What a game's name for a tile, such as "minecraft:oak_planks", says about its look. */

#include "config.h"

#include "profile/keep-profile-private.h"
#include "terrain/keep-tiles-private.h"

#define NO_TILE (-1)
#define MOST_NAME_BYTES 200

typedef struct
{
  const char *words; /* each between spaces */
  int tile;
  guint32 color;
} Meaning;

/* Of several words in a name, the one that comes first here decides. */
static const Meaning meanings[] = {
  { " coal ", TILE_COAL },
  { " copper iron tin ", TILE_COPPER },
  { " gold ", TILE_GOLD },
  { " crystal diamond gem emerald amethyst ", TILE_CRYSTAL },
  { " ore ", TILE_COPPER },
  { " bedrock obsidian ", TILE_BEDROCK },
  { " lava magma fire ", TILE_LAVA },
  { " ocean sea deepwater ", TILE_DEEP_WATER },
  { " water river lake pond ~ ", TILE_WATER },
  { " ladder stair ", TILE_LADDER },
  { " glass window ", TILE_GLASS },
  { " roof ", TILE_ROOF },
  { " leaf leave bush shrub hedge cactus ", TILE_LEAVES },
  { " trunk log ", TILE_TRUNK },
  { " plank board wood wooden bridge door crate ", TILE_PLANKS },
  { " brick wall # ", TILE_BRICKS },
  { " flower rose blossom ", TILE_BLOSSOMS },
  { " pine spruce fir taiga ", TILE_PINES },
  { " tree forest jungle ", TILE_FOREST },
  { " mountain peak hill ", TILE_MOUNTAIN },
  { " snow tundra ", NO_TILE, 0xffeef3f8 },
  { " ice glacier ", NO_TILE, 0xffb5e2f4 },
  { " sandstone ", TILE_SANDSTONE },
  { " sand desert beach dune ", TILE_SAND },
  { " grass ", TILE_GRASS },
  { " grassland meadow plain lawn field land ", TILE_MEADOW },
  { " steppe savanna savannah ", TILE_STEPPE },
  { " swamp marsh ", NO_TILE, 0xff4f6b45 },
  { " clay ", TILE_CLAY },
  { " dirt soil mud earth farmland ground ", TILE_DIRT },
  { " gravel scree rubble floor . ", TILE_SCREE },
  { " slate deepslate basalt ", TILE_SLATE },
  { " stone rock cobble cobblestone granite boulder concrete ", TILE_STONE },
  { " road street asphalt pavement ", NO_TILE, 0xff55565e },
  { " path trail ", NO_TILE, 0xffbfa171 },
  { " red ", NO_TILE, 0xffd0423a },
  { " orange ", NO_TILE, 0xffe88a2e },
  { " yellow ", NO_TILE, 0xffecd24a },
  { " green ", NO_TILE, 0xff4fa84a },
  { " blue ", NO_TILE, 0xff3f74d1 },
  { " purple ", NO_TILE, 0xff8d55c4 },
  { " brown ", NO_TILE, 0xff85593a },
  { " gray grey ", NO_TILE, 0xff8a8a90 },
  { " white ", NO_TILE, 0xfff2f2f2 },
  { " black ", NO_TILE, 0xff0a0a0c },
};

/* These words mean an empty tile only when they stand alone: an "empty_chest" is something. */
#define SKY_WORDS " air sky "
#define EMPTY_WORDS " empty none null nil void nothing blank space false "
/* These say nothing about the tile. */
#define FILLER_WORDS " tile block terrain type cell t id png "

static gboolean
has_word (const char *words, const char *word)
{
  gsize length = strlen (word);
  gboolean is_plural = length > 3 && word[length - 1] == 's';

  for (const char *at = words; at[1] != '\0'; at = strchr (at + 1, ' '))
    if ((strncmp (at + 1, word, length) == 0 && at[length + 1] == ' ') ||
        (is_plural && strncmp (at + 1, word, length - 1) == 0 && at[length] == ' '))
      return TRUE;
  return FALSE;
}

/* Splits a name into words in lower case, without those that say nothing. A capital after a small
 * letter starts a word, and so does a number. */
static GPtrArray *
split_name (const char *name)
{
  GPtrArray *words = g_ptr_array_new_with_free_func (g_free);

  for (const char *at = name; *at != '\0';)
    {
      const char *start = at++;
      g_autofree char *word = NULL;

      if (g_ascii_ispunct (*start) ? name[1] != '\0' : g_ascii_isspace (*start))
        continue;
      while (*at != '\0' && !g_ascii_ispunct (*at) && !g_ascii_isspace (*at) &&
             !(g_ascii_islower (at[-1]) && g_ascii_isupper (*at)) &&
             g_ascii_isdigit (at[-1]) == g_ascii_isdigit (*at))
        at++;
      word = g_ascii_strdown (start, at - start);
      if (name[1] == '\0' || !has_word (FILLER_WORDS, word))
        g_ptr_array_add (words, g_steal_pointer (&word));
    }
  return words;
}

/* "minecraft:stone" and "tiles/stone" are stone. */
static const char *
skip_namespace (const char *name)
{
  const char *rest = name;

  for (const char *at = name; *at != '\0'; at++)
    if ((*at == ':' || *at == '/') && g_ascii_isalpha (at[1]))
      rest = at + 1;
  return rest;
}

KeepTileHint
keep_read_tile_name (const char *name)
{
  g_autoptr (GPtrArray) words = NULL;
  guint64 rgb;

  if (strlen (name) > MOST_NAME_BYTES)
    return (KeepTileHint){ NO_TILE };
  if (strlen (name) == 7 && name[0] == '#' &&
      g_ascii_string_to_unsigned (name + 1, 16, 0, 0xffffff, &rgb, NULL))
    return (KeepTileHint){ NO_TILE, 0xff000000 | (guint32) rgb, .is_plain = TRUE };

  words = split_name (skip_namespace (name));
  if (words->len == 1 && has_word (SKY_WORDS, words->pdata[0]))
    return (KeepTileHint){ TILE_AIR, .is_sky = TRUE, .is_plain = TRUE };
  if (name[strspn (name, " ")] == '\0' ||
      (words->len == 1 && has_word (EMPTY_WORDS, words->pdata[0])))
    return (KeepTileHint){ TILE_AIR, .is_plain = TRUE };

  for (gsize i = 0; i < G_N_ELEMENTS (meanings); i++)
    for (guint j = 0; j < words->len; j++)
      if (has_word (meanings[i].words, words->pdata[j]))
        {
          const char *first = meanings[i].words + 1;

          /* Only the first word of a meaning gets its look unchanged, so that tiles named by its
           * other words can be told apart. */
          return (KeepTileHint){ meanings[i].tile, meanings[i].color,
                                 .is_plain =
                                     words->len == 1 &&
                                     strncmp (first, words->pdata[0], strcspn (first, " ")) == 0 };
        }
  return (KeepTileHint){ NO_TILE };
}
