/* The pages of the game's settings. */

#pragma once

#include "game/keep-settings-page.h"

extern const KeepTopic keep_general_topic;
extern const KeepTopic keep_tilesets_topic;
extern const KeepTopic keep_tiles_topic;
extern const KeepTopic keep_auto_tiles_topic;
extern const KeepTopic keep_decorations_topic;
extern const KeepTopic keep_terrain_sets_topic;
extern const KeepTopic keep_sprites_topic;
extern const KeepTopic keep_blueprints_topic;
extern const KeepTopic keep_items_topic;
extern const KeepTopic keep_stats_topic;
extern const KeepTopic keep_layers_topic;
