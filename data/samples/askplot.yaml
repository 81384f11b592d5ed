# The data dictionary of the sample tables, and an example of the format.
version: 1
tables:
  layoffs:
    description: Synthetic notices of mass layoffs in US states, one row a notice.
    source: Synthetic sample data. These companies and layoffs are invented.
    synonyms: [notice, layoff notice, filing]
    columns:
      Number of Workers:
        description: Workers who lose their jobs under the notice.
        synonyms: [workers, workers laid off, workers affected, employees, jobs lost, job losses]
      WARN Received Date:
        description: When the state received the notice.
        synonyms: [date, notice date]
      Effective Date:
        description: When the layoff begins.
      Company:
        synonyms: [employer, firm]
      Industry:
        synonyms: [sector]
      Industry Basis:
        description: Whether the employer reported its industry, or it was inferred.
      Amendment:
        description: 1 where the notice amends an earlier one.
  crimes:
    description: Synthetic crime reports in a city laid out like Chicago, one row a report.
    source: Synthetic sample data. These crimes are invented.
    synonyms: [crime, incident, report, offence]
    columns:
      Primary Type:
        synonyms: [crime type, type of crime, offence type]
      Location Description:
        synonyms: [location, location type]
      Community Area:
        synonyms: [neighborhood, neighbourhood]
      Arrest:
        description: Whether someone was arrested.
      Hour:
        description: The hour of the day, from 0 to 23.
  gapminder:
    description: Life expectancy, population and income of 142 countries, every five years from 1952 to 2007.
    source: "Source: Gapminder (gapminder.org, CC BY 4.0), as shipped with Plotly."
    columns:
      lifeExp:
        label: life expectancy
        description: Life expectancy at birth.
        unit: years
      pop:
        label: population
        description: Population.
      gdpPercap:
        label: GDP per capita
        description: GDP per capita, in inflation-adjusted dollars.
        synonyms: [income]
        unit: $
