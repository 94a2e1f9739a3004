#include "ui/logic/project-tabs.h"

#include "project/project.h"

static void
page_added (PienaWindow *window, PienaPage *page)
{
  piena_projects_add_document (piena_page_get_document (page));
}

void
piena_project_tabs_attach (PienaWindow *window)
{
  g_signal_connect (window, "page-added", G_CALLBACK (page_added), NULL);
}
