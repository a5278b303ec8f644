/* What every file of the editor starts with. */

#pragma once

#include <adwaita.h>
#include <glib/gi18n.h>
#include <tilekeep.h>

#define KEEP_RESOURCE(name) "/org/tilekeep/Editor/" name
