#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* What the window shows without a tab: the ways to open a profile, the recent ones, and the samples. */
#define BALLAST_TYPE_WELCOME_PAGE (ballast_welcome_page_get_type ())
G_DECLARE_FINAL_TYPE (BallastWelcomePage, ballast_welcome_page, BALLAST, WELCOME_PAGE, AdwBin)

G_END_DECLS
