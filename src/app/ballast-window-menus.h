#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* The menus of a window's header bar, from the files in ui/menus. The recent files follow the settings. */
typedef struct
{
  GMenuModel *open;
  GMenu *recent;
  GMenuModel *main;
} BallastWindowMenus;

/* @library has the sidebar's items, which the main menu repeats. */
BallastWindowMenus *ballast_window_menus_new (GMenuModel *library);
void ballast_window_menus_free (BallastWindowMenus *self);

G_END_DECLS
