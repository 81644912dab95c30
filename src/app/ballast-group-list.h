#pragma once

#include <gtk/gtk.h>

#include "ballast.h"

G_BEGIN_DECLS

/* A button for each group of threads, with its colour and its sentence. It activates "tab.thread-group". */
#define BALLAST_TYPE_GROUP_LIST (ballast_group_list_get_type ())
G_DECLARE_FINAL_TYPE (BallastGroupList, ballast_group_list, BALLAST, GROUP_LIST, GtkBox)

/* @groups may be %NULL. */
void ballast_group_list_show (BallastGroupList *self, BallastThreadGroups *groups);

G_END_DECLS
