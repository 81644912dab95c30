#include "app/ballast-unpaired-page.h"

#include <glib/gi18n.h>

#include "app/ballast-style.h"

static void
show_reason (AdwStatusPage *page, BallastComparisonState *state)
{
  g_autoptr (GError) error = NULL;

  ballast_comparison_state_get_pairing (state, &error);
  g_autofree char *markup = ballast_escape_markup (error != NULL ? error->message : "");
  adw_status_page_set_description (page, markup);
}

static void
add_button (GtkWidget *box, const char *label, const char *action, const char *style)
{
  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_BUTTON, "label", label, "action-name", action, "css-classes",
                                               (const char *[]){ "text-button", "pill", style, NULL }, NULL));
}

GtkWidget *
ballast_unpaired_page_new (BallastComparisonState *state)
{
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "spacing", 12, "halign", GTK_ALIGN_CENTER, NULL);
  AdwStatusPage *page = g_object_new (ADW_TYPE_STATUS_PAGE, "icon-name", "ballast-compare-symbolic", "title",
                                      _ ("No Metric to Compare"), "child", box, NULL);

  add_button (box, _ ("Pair Metrics…"), "tab.pair-metrics", "suggested-action");
  add_button (box, _ ("Choose Another Metric…"), "tab.choose-metric", NULL);
  ballast_hide_while_unmapped (GTK_WIDGET (page));
  g_signal_connect_object (state, "figures-changed", G_CALLBACK (show_reason), page, G_CONNECT_SWAPPED);
  show_reason (page, state);
  return GTK_WIDGET (page);
}
