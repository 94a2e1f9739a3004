/* A short way to a page's tool options. */
#pragma once

#include "ui/shell/page.h"

/* Returns the options of the tools in @page. Unowned. */
static inline const PienaToolOptions *
piena_page_get_options (PienaPage *page)
{
  return piena_toolbox_get_options (piena_page_get_toolbox (page));
}
