# What a table may be about. Words are singular, and separated by spaces.
#   signs: words of the table's name or headers that show the subject. Two are needed, or one that is among `rows` too.
#   rows:  what one row may be called.
#   given: words that are true of every row of such a table, so that they set no condition: "road" deaths, in a table of crashes.
version: 1

subjects:
  # People and surveys
  - signs: fatal fatality murder homicide manner victim shooting
    rows:  victim fatality
    given: killed
  - signs: expedition peak summit oxygen himalayan ascent
    rows:  climber mountaineer climb attempt
  - signs: foi foia eir applicant requester directorate exemption
    rows:  request
  - signs: solar interconnection nameplate installer inverter incentive
    rows:  install installation system project
  - signs: sex gender age race ethnicity birth surname married marital occupation education
    rows:  respondent participant adult resident citizen victim patient passenger customer client user member student employee worker applicant candidate
           voter player guest diner
  - signs: respondent response survey questionnaire poll you your
    rows:  respondent participant response answer interview interviewee person survey
    given: survey question questionnaire poll answer opinion
  - signs: agree disagree opinion attitude belief ideology partyid religiosity trust interviewer wave
    rows:  respondent participant interviewee interview response person
    given: survey question questionnaire answer
  - signs: pollster sample margin approve disapprove undecided fieldwork methodology sponsor
    rows:  poll survey
    given: polling opinion
  - signs: hh householder dwelling spouse earner
    rows:  household respondent
    given: survey
  - signs: census tract geoid fips
    given: census demographic
  - signs: gestation birthweight bwt parity apgar gestational prenatal trimester
    rows:  baby birth newborn infant pregnancy delivery
  - signs: laureate nobel motivation affiliation
    rows:  laureate winner recipient prizewinner award prize
  - signs: billionaire networth worth wealth selfmade forbes inherited
    rows:  billionaire person
  - signs: survived pclass embarked sibsp parch cabin lifeboat
    rows:  passenger person traveler traveller
    given: aboard onboard ship

  # Trade and money
  - signs: price quantity product customer order invoice discount payment sale revenue ship
    rows:  order sale purchase transaction invoice deal shipment
  - signs: price sku brand stock category product
    rows:  product item article
  - signs: sku warehouse reorder inventory supplier onhand
    rows:  product item article
  - signs: amount merchant payee account debit credit balance category
    rows:  transaction purchase
  - signs: payee memo debit withdrawal deposit iban cleared statement overdraft
    rows:  transaction entry
    given: bank banking statement
  - signs: bill tip dinner smoker
    rows:  bill meal party diner visit customer table
    given: restaurant
  - signs: due overdue billed billing payable receivable subtotal
    rows:  invoice bill
  - signs: loan interest credit income
    rows:  loan application borrower
  - signs: borrower lender principal installment delinquency dti ltv collateral mortgage funded
    rows:  loan borrower
  - signs: premium insured deductible coverage policyholder insurer claim
    rows:  policy policyholder
    given: insurance
  - signs: claimant adjuster settlement deductible reimbursed disposition
    rows:  claim
    given: insurance
  - signs: ticker symbol stock dow nasdaq ftse close adj volume dividend ohlc vwap
    given: trading stock market share
  - signs: bitcoin crypto cryptocurrency marketcap blockchain circulating coin
    given: crypto cryptocurrency trading market
  - signs: churn renewal mrr contract tenure plan
    rows:  customer subscriber subscription account client
  - signs: pipeline stage probability quota
    rows:  deal opportunity lead prospect
    given: crm pipeline
  - signs: campaign impression click ctr cpc cpm conversion roas adset
    given: ad advertising advert marketing
  - signs: donor pledge fundraiser contributor
    rows:  donation gift contribution
    given: fundraising
  - signs: backer pledged kickstarter crowdfunding goal launched
    rows:  project campaign
    given: crowdfunding
  - signs: grantee awarded funder awardee
    rows:  grant award
  - signs: procurement contractor vendor solicitation bidder awarded
    rows:  contract award tender
    given: procurement
  - signs: appropriation expenditure fiscal fund budgeted outlay adopted
    given: budgetary government
  - signs: bid bidder hammer reserve seller
    rows:  auction lot listing
  - signs: tracking consignee shipper freight courier delivered
    rows:  shipment delivery package parcel consignment
    given: logistics
  - signs: carat clarity cut
    rows:  diamond stone gem gemstone
  - signs: gdp inflation cpi unemployment deficit gni
    given: economic macroeconomic

  # Work and companies
  - signs: company industry employee founded funding revenue
    rows:  company firm business employer startup
  - signs: valuation investor unicorn funding founder venture accelerator
    rows:  startup company firm business
  - signs: notice filed received effective
    rows:  notice filing announcement
  - signs: salary title hire hired attrition overtime payroll tenure seniority department
    rows:  employee worker staff staffer person
    given: workforce personnel job
  - signs: posted remote requirement qualification recruiter responsibility
    rows:  posting vacancy opening position role listing
  - signs: timesheet billable clock logged task project hour
    rows:  entry
    given: timesheet
  - signs: assignee sprint backlog epic reporter milestone resolution
    rows:  issue task ticket
  - signs: licensee dba naics expiration
    rows:  license licence
  - signs: inventor assignee uspto citation
    rows:  patent invention
  - signs: defect downtime scrap rework machine
    given: manufacturing factory

  # Travel and transport
  - signs: pickup dropoff fare station bike bikeshare taxi duration distance casual registered rider passenger
    rows:  trip ride rental journey rider hire
  - signs: taxi cab medallion pickup dropoff hack toll surcharge
    rows:  trip ride journey
    given: taxi cab
  - signs: bikeshare bikeid rideable dock usertype tripduration bike casual
    given: bike bicycle cycling bikeshare
  - signs: origin destination delay airline carrier airport departure arrival tail
    rows:  flight departure trip
  - signs: airline carrier flight airport tailnum aircraft runway airtime
    given: aircraft plane airplane air aviation airline flying
  - signs: birdstrike wildlife phase ingested struck
    rows:  strike incident collision
    given: aircraft plane airplane aviation flight
  - signs: ridership boarding alighting transit subway turnstile route tram rail
    given: transit transport transportation public
  - signs: mpg cylinder horsepower displacement mileage transmission make engine fuel
    rows:  car vehicle automobile auto model
    given: engine motor
  - signs: odometer vin drivetrain gearbox trim dealer mileage transmission
    rows:  car vehicle automobile auto listing
    given: engine motor
  - signs: injured killed fatality severity vehicle damage collision
    rows:  accident crash collision strike
  - signs: crash collision accident pedestrian motorist cyclist driver roadway intersection junction seatbelt
    given: road traffic
  - signs: intersection junction roadway lighting contributing carriageway
    rows:  crash accident collision wreck incident
    given: road traffic
  - signs: aboard fatality operator wreckage air phase
    rows:  crash accident incident disaster
    given: aviation air plane aircraft airplane flight
  - signs: aadt traffic lane congestion highway roadway
    given: road
  - signs: plate meter parking issuing summons
    rows:  ticket citation violation fine
  - signs: searched frisked contraband officer warning citation
    rows:  stop
    given: police
  - signs: hotel checkin checkout guest adr night
    rows:  booking reservation stay
    given: hotel accommodation
  - signs: airbnb host superhost accommodate availability amenity night
    rows:  listing rental property place accommodation
    given: airbnb
  - signs: rocket payload orbit booster spacecraft
    rows:  launch mission flight
    given: space rocket spaceflight
  - signs: astronaut cosmonaut eva spacewalk
    rows:  mission flight
    given: space spaceflight
  - signs: tonnage imo mmsi draught deadweight hull
    rows:  ship vessel boat
    given: maritime

  # Sport
  - signs: home away team score goal opponent referee season stadium
    rows:  match game fixture
  - signs: fthg ftag ftr halftime fulltime referee corner offside
    rows:  match game fixture
    given: football soccer
  - signs: champion runner trophy mvp marathon event
    rows:  win victory title championship final edition
  - signs: winner loser venue tournament runner champion
    rows:  win victory
  - signs: winner tour yellow jersey stage
    rows:  race edition win victory
  - signs: position rebound assist steal draft jersey rookie appearance
    rows:  player athlete
  - signs: rebound nba wnba dunk fga fta block steal
    given: basketball
  - signs: rbi inning pitcher batting homer strikeout mlb walk
    given: baseball
  - signs: touchdown quarterback rushing nfl interception sack yard punt
    given: football
  - signs: wicket bowler batsman inning toss ipl odi umpire
    given: cricket
  - signs: nhl goalie puck powerplay faceoff pim shot
    given: hockey ice
  - signs: atp wta ace surface seed tourney slam
    rows:  match
    given: tennis
  - signs: olympic medal noc athlete gold bronze discipline
    given: olympic olympics
  - signs: constructor circuit grid lap pole prix driver
    given: formula racing motorsport
  - signs: marathon bib finisher finish split chip gun pace race run
    rows:  runner finisher participant competitor entrant athlete
    given: race running finish finishing
  - signs: fighter knockout submission referee ufc round
    rows:  fight bout match
  - signs: elo opening eco white checkmate move turn
    rows:  game match
    given: chess
  - signs: calorie pace distance duration heart
    rows:  workout activity session exercise
  - signs: step stepcount kcal weather sedentary walk
    rows:  day
  - signs: population density land area municipality town
    rows:  place
  - signs: asleep rem awake bedtime snore
    rows:  night
  - signs: expedition summit peak climber oxygen sherpa basecamp
    rows:  expedition climb attempt
    given: mountain mountaineering climbing

  # Culture and media
  - signs: director genre imdb gross runtime cast rating budget release
    rows:  movie film title show release
  - signs: season aired viewer airdate showrunner imdb
    rows:  episode
    given: tv television
  - signs: artist album track tempo genre danceability stream
    rows:  song track hit
  - signs: danceability acousticness valence tempo billboard spotify lyric album
    rows:  song track tune recording single
    given: music
  - signs: played shuffle skipped scrobble streaming listened
    rows:  play stream listen
    given: listening music
  - signs: contestant winner eliminated episode series season
    rows:  contestant
  - signs: author isbn page publisher
    rows:  book title novel
  - signs: platform publisher developer esrb metacritic console steam playtime
    rows:  game title videogame
    given: video gaming
  - signs: boardgame playtime mechanic designer bgg minplayer maxplayer
    rows:  game boardgame
    given: board tabletop
  - signs: artist medium accession museum artwork canvas dimension acquisition
    rows:  artwork work piece object
    given: art museum
  - signs: ceremony oscar grammy emmy
    rows:  nomination nominee
  - signs: pokemon legendary attack defense generation
    rows:  pokemon creature character
  - signs: superhero alignment alias universe comic publisher appearance
    rows:  character
    given: comic
  - signs: like view comment share author text retweet
    rows:  post tweet video article message comment review
  - signs: reviewer helpful verified sentiment star
    rows:  review
  - signs: headline byline section wordcount outlet newspaper published
    rows:  article story piece
    given: news
  - signs: doi journal citation abstract cited arxiv
    rows:  paper article publication study
    given: research academic
  - signs: borrowed patron library renewal isbn
    rows:  checkout loan
    given: library

  # Computers
  - signs: page browser referrer url device
    rows:  visit session pageview view request
  - signs: pageview bounce referrer browser url utm landing
    given: web website site online
  - signs: endpoint latency http ip useragent hostname byte
    rows:  request call hit
    given: server http
  - signs: fork stargazer watcher github license
    rows:  repository repo project
    given: github
  - signs: sha committer insertion deletion branch
    rows:  commit change
    given: git
  - signs: install android ios developer download
    rows:  app application
    given: mobile
  - signs: ram cpu gpu processor screen battery ssd storage
    rows:  device model product
  - signs: hacked ransomware malware vulnerability cve attacker
    rows:  breach incident attack
    given: cyber security

  # Housing and cities
  - signs: bedroom bathroom sqft footage lot neighborhood rent address room built
    rows:  house home property listing apartment dwelling building sale
  - signs: bedroom bathroom bed bath sqft garage basement parcel assessed zoning realtor
    rows:  house home property dwelling residence
    given: housing real estate
  - signs: contractor applicant issued zoning demolition
    rows:  permit application
  - signs: status priority opened closed resolved agent agency complaint resolution
    rows:  ticket request complaint call issue
  - signs: inspector violation inspected critical establishment dba
    rows:  inspection visit check
  - signs: dispatch dispatched responder alarm ems ambulance battalion
    rows:  call incident callout
  - signs: dbh trunk canopy planted stump
    rows:  tree

  # Crime, courts and conflict
  - signs: arrest offense crime beat precinct weapon victim
    rows:  crime offense offence incident report
  - signs: offense offence crime precinct beat ucr iucr nibrs larceny burglary robbery
    given: criminal police
  - signs: armed flee fleeing shooter camera threat gunshot
    rows:  shooting incident
  - signs: murder homicide killing shooting victim age weapon borough forename
    rows:  victim
  - signs: inmate prison sentence parole custody jail recidivism conviction
    rows:  inmate prisoner offender defendant person
  - signs: court judge docket plaintiff defendant verdict petitioner justice
    rows:  case lawsuit decision ruling
    given: court legal
  - signs: perpetrator terrorist terrorism target wounded hostage
    rows:  attack incident
  - signs: attacker defender belligerent combatant war
    rows:  battle conflict
    given: military

  # Politics
  - signs: candidate party vote ballot constituency electorate turnout precinct incumbent election electoral
    given: election electoral vote ballot cast voting voter political
  - signs: congress chamber senator representative incumbent bioguide legislator parliament party
    rows:  member legislator lawmaker politician
    given: political
  - signs: sponsor cosponsor introduced committee enacted yea nay
    rows:  bill measure
    given: legislative legislation
  - signs: president inauguration presidency predecessor successor reign monarch emperor
    rows:  leader ruler

  # Health
  - signs: diagnosis discharge ward readmission icd physician
    rows:  patient admission case stay visit
    given: hospital medical
  - signs: cholesterol glucose systolic diastolic bmi insulin diabetes hypertension
    rows:  patient person participant subject
    given: medical health
  - signs: placebo arm randomized followup censored
    rows:  patient participant subject
    given: trial study experiment
  - signs: tumor tumour malignant biopsy metastasis cancer node histology
    rows:  patient case
    given: medical
  - signs: confirmed recovered covid coronavirus hospitalized icu tested positivity
    given: pandemic epidemic outbreak
  - signs: covid coronavirus sars cov corona
    given: covid coronavirus
  - signs: prescriber pharmacy dosage refill medication generic
    rows:  prescription
    given: pharmacy
  - signs: scheduled clinic noshow doctor practitioner
    rows:  appointment visit consultation

  # Food and drink
  - signs: calorie protein fat sodium carbohydrate carb sugar fiber fibre cholesterol serving
    rows:  food item dish product meal
    given: menu food nutrition nutritional nutrient
  - signs: recipe ingredient cuisine prep cook serving instruction
    rows:  recipe dish meal
    given: food cooking
  - signs: cuisine michelin takeout yelp dining
    rows:  restaurant eatery place establishment
    given: food dining
  - signs: winery vintage grape sulphate tannin acidity taster vineyard
    rows:  wine bottle
  - signs: brewery abv ibu hop brewer
    rows:  beer brew
  - signs: aroma aftertaste cupper roast roaster arabica cupping
    rows:  coffee sample
    given: bean
  - signs: cocoa cacao chocolate bean caramel nougat
    rows:  bar candy sweet

  # Education
  - signs: enrollment tuition graduation student
    rows:  school college university institution
  - signs: tuition enrollment undergraduate faculty admission alumni endowment campus sat
    rows:  school college university institution
    given: education educational
  - signs: exam campus college major gpa math reading homework absence attendance grade studytime
    rows:  student pupil learner kid
    given: school academic
  - signs: instructor semester syllabus credit enrolled lecture
    rows:  course class

  # Weather, earth and space
  - signs: temperature precipitation humidity wind dew dewpoint rainfall snowfall visibility rain snow sunshine
    rows:  reading measurement
    given: weather outside outdoor air meteorological climate
  - signs: anomaly warming glacier ice climate baseline
    given: climate
  - signs: ozone pm aqi pollutant particulate dioxide monoxide nox
    rows:  reading measurement
    given: air outdoor atmospheric
  - signs: emission ghg greenhouse carbon methane flaring
    given: climate
  - signs: turbidity dissolved salinity nitrate conductivity coliform chlorophyll
    rows:  sample reading measurement
    given: water
  - signs: sea ocean buoy lake tide wave temperature
    rows:  reading measurement
    given: water
  - signs: discharge streamflow gauge gage river reservoir inflow
    rows:  reading measurement
    given: water
  - signs: hurricane cyclone typhoon landfall saffir
    rows:  storm hurricane cyclone typhoon
  - signs: storm landfall tropicalstorm
    rows:  storm
  - signs: tornado fujita twister
    rows:  tornado twister storm
  - signs: magnitude depth mag
    rows:  earthquake quake tremor
    given: seismic
  - signs: eruption vei tectonic lava
    rows:  volcano eruption
    given: volcanic
  - signs: wildfire acre burned containment contained ignition
    rows:  fire wildfire blaze
  - signs: affected damage declaration homeless evacuated
    rows:  disaster catastrophe
  - signs: meteorite recclass fall mass reclat
    rows:  meteorite
  - signs: exoplanet orbital eccentricity discovery stellar semimajor
    rows:  planet exoplanet
  - signs: luminosity spectral parallax constellation declination ascension
    rows:  star object
  - signs: ufo shape witness
    rows:  sighting report encounter

  # Energy and farming
  - signs: kwh mwh gwh electricity kilowatt voltage megawatthour generation energy
    rows:  reading
    given: electric electrical electricity power
  - signs: turbine rotor megawatt mw commissioning reactor capacity
    rows:  plant facility installation
  - signs: crop yield harvest hectare fertilizer irrigation acreage planted
    given: crop farm farming agriculture agricultural

  # Animals and plants
  - signs: species sepal petal wing flipper beak bill mass genus breed
    rows:  animal specimen bird plant flower tree fish individual
  - signs: shelter intake adoption adopted neutered spayed breed microchip
    rows:  animal pet
  - signs: taxon taxonomy genus phylum habitat iucn observer scientific
    rows:  specimen sighting organism
    given: wildlife
