# Words and phrases that can name the same thing in a table: one group a line. A word may be in several groups.
version: 1

same: |
  sales, revenue, turnover, takings, receipts, gross, earnings, proceeds, income, sold, sell, selling, money, earn
  revenue, spent, spend, order value, sales value
  gross, box office, grossing, grossed, revenue, earnings, earn, money
  budget, production cost, cost to make
  tenure, seniority, experience, years at company, years of service, length of service
  district, police district
  port, embarked
  attrition, left, quit, turnover, resigned
  profit, earnings, earn, profitability, net income, margin, gain
  cost, expense, expenditure, spend, spending, spent, outlay, outgoings, paid out, money out, debit, withdrawal
  cost, budget
  income, earn, earnings, paid in, money in, credit, deposit
  price, cost, fare, fee, charge, tariff
  amount, value, sum, expense, expenditure, spend, spent, spending, payment, money
  salary, pay, paid, wage, earnings, earn, income, compensation, remuneration, payroll
  bill, check, tab, invoice
  tip, gratuity
  discount, rebate, markdown
  tax, vat, duty, levy
  debt, loan, borrowing, liability
  funding, investment, raised, capital
  quantity, units, volume, pieces, sold, sell, bought
  stock, inventory
  refund, return, reimbursement
  customer, client, buyer, shopper, purchaser, consumer, patron, account
  supplier, vendor, seller, provider, merchant
  employee, worker, staff, personnel, workforce, job, headcount, people
  salesperson, sales rep, rep, representative, agent, seller
  manager, supervisor, boss
  company, firm, business, employer, corporation, organization, organisation, enterprise
  manufacturer, maker, make, brand, producer, company
  industry, sector
  department, division, unit, team
  job, occupation, profession, role, position, job title
  store, shop, outlet, branch
  product, item, article, goods, merchandise, sku
  order, purchase, transaction
  booking, reservation
  category, type, kind, class, sort, genre, variety, classification
  status, state, stage, situation, condition
  result, outcome
  method, mode, way, means
  channel, source, medium
  reason, cause, purpose
  name, title
  last name, surname, family name
  first name, given name, forename
  phone, telephone, mobile
  description, detail
  country, nation, nationality, origin
  region, area, zone, territory, origin
  state, province, land, bundesland, estado, territory
  city, town, municipality, hometown, metro, stadt, ville, ciudad
  neighborhood, neighbourhood, community, community area, suburb, locality
  district, borough, ward, precinct
  constituency, electorate, electoral division, electoral district, division, riding, seat, wahlkreis
  location, place, site, venue, spot
  zip, zip code, postcode, postal code
  street, road, address
  population, inhabitants, residents, people, bevolkerung, einwohner, poblacion
  area, surface, acreage, flache, superficie
  density, dichte, densidad
  capita, head, person, inhabitant, resident
  gdp, gross domestic product, economy, economic output, bip, bruttoinlandsprodukt, pib
  inflation, price change, price growth
  unemployment, jobless, joblessness, unemployed, arbeitslos, chomage, desempleo
  income, einkommen, revenu, ingreso
  foreigner, immigrant, migrant, auslander, etranger
  turnout, participation
  vote, ballot, response
  life expectancy, lifespan, life span, longevity
  sex, gender
  male, man, boy, manner, homme
  female, woman, girl, lady, frauen, femme
  child, kid, minor, kinder
  juvenile, young, youth
  race, ethnicity
  birth, born, birthday
  death, died, die, dead, fatality, killed, kill, casualty, mortality, deceased
  injury, injured, wounded, hurt
  survived, survivor, survival, alive
  married, marital, marriage
  education, schooling, degree, qualification
  student, pupil, learner
  teacher, instructor, lecturer, professor, tutor, faculty
  school, college, university, institution
  course, class, module, subject
  grade, mark, score
  rating, score, stars, rated, review
  rank, position, place, standing
  doctor, physician
  disease, illness, condition, diagnosis
  drug, medicine, medication, substance
  alcohol, drink, drinker, drinking, liquor, booze
  marijuana, cannabis, weed, pot
  tobacco, smoking, smoker, smoke, cigarette
  painkiller, pain reliever, analgesic
  use, user, usage, consumption, using, used
  frequency, how often
  crime, offense, offence, felony, dangerous, criminal activity
  murder, homicide, manslaughter, killing
  theft, larceny, stealing, stolen
  burglary, break in
  narcotics, drug
  arrest, apprehended, caught
  accident, crash, collision
  layoff, redundancy, job cut, job loss, laid off, lay off, dismissal, downsizing
  closure, closing, shutdown, closed
  complaint, grievance
  ticket, issue, request
  cancelled, canceled, cancellation
  churn, attrition, churned
  car, vehicle, automobile, auto, motor vehicle
  bike, bicycle, cycling, cycle, biking, bike ride, ride, cyclist
  run, running, jog, jogging
  walk, walking
  activity, workout, exercise, session, sport
  trip, ride, journey, rental, hire
  plane, aircraft, airplane
  airline, carrier
  ship, boat, vessel
  passenger, traveller, traveler, rider
  delay, late, lateness
  mpg, fuel economy, mileage, fuel efficiency, gas mileage, miles per gallon
  horsepower, power
  displacement, engine size
  shipping, delivery, shipment, freight
  distance, mileage, miles, km, length, how far
  duration, length, runtime, running time, run time, time, how long, elapsed
  age, how old
  weight, mass, weigh, how heavy
  height, stature, how tall
  elevation, altitude, climb, ascent, elevation gain, height
  speed, velocity, how fast
  heart rate, pulse, bpm, hr
  calories, kcal, energy
  temperature, heat, warmth, degrees
  precipitation, rain, rainfall
  snow, snowfall
  humidity, moisture, rh
  emissions, co 2, carbon, carbon dioxide
  concentration, level, ppm
  electricity, power, energy
  production, output, generation, yield
  magnitude, strength, intensity, severity
  capacity, seats, seating
  attendance, attendees, audience, crowd, spectators, visitors
  visit, view, pageview, hit, traffic, session
  follower, subscriber, fan
  user, member, account
  movie, film, picture
  song, track, tune
  artist, singer, musician, performer, band
  author, writer
  book, publication, novel
  game, match, fixture
  team, club, side, squad
  player, athlete
  win, won, victory, winner
  loss, lost, defeat
  goal, point, score
  release, launch, premiere, released
  start, begin, beginning, opening, opened
  end, finish, closing, completion
  founded, established, built, construction
  house, home, property, dwelling, residence, housing
  apartment, flat, condo
  bedroom, bed
  bathroom, bath
  square feet, square footage, floor area, size
  color, colour, farbe
  fur, coat, hair, pelt
  species, breed, variety
  animal, pet
  food, dish, meal
  language, tongue
  religion, faith
  world, global, worldwide, globally
  close, closing
  open, opening
  scored, score, goal
  morning, am
  afternoon, pm
  percent, percentage, share, rate, proportion, anteil, quote, taux, tasa
  total, overall, insgesamt, gesamt
  number, count, anzahl, nombre
  year, jahr, annee, ano
  month, monat, mois, mes
  date, day, datum, fecha
  price, preis, prix, precio
  sales, umsatz, ventes, ventas
  quantity, menge, quantite, cantidad
  country, pays, pais
  customer, kunde, cliente
  product, produkt, produit, producto
  disposable, verfugbar, disponible
  usa, us, united states, america, american
  uk, united kingdom, britain, great britain, british
  europe, european
  asia, asian
  africa, african
  user score, audience score, audience rating, user rating
  critic, reviewer
  studio, production company, distributor
  job title, designation
  remote, work from home, telecommuting, wfh
  performance, appraisal, evaluation
  budget, financing
  mpg, fuel consumption
  gdp, prosperity, wealth, income, living standard
  population, citizens
  robbery, mugging
  hired, hire, recruitment, recruited, joined
  industry, line of business
  satisfaction, satisfied
  baby, birth, newborn, infant
  eu, european union
  merchant, payee, vendor
  high, maximum
  low, minimum
  permanent, permanently
  temporary, temporarily

# What a one-letter or two-letter cell stands for, in a column named with one of the first words.
codes:
  sex gender: {m: male, f: female, w: female}
