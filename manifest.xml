<?xml version="1.0" encoding="UTF-8"?>
<OfficeApp xmlns="http://schemas.microsoft.com/office/appforoffice/1.1" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xmlns:bt="http://schemas.microsoft.com/office/officeappbasictypes/1.0" xsi:type="TaskPaneApp">
  <Id>f62b0ed3-41e8-4955-a2e2-062d83e7172d</Id>
  <!-- Office wants a version of 1.0 or more, and a higher one after any change to this file. -->
  <Version>1.1.0.0</Version>
  <ProviderName>OLS for Excel</ProviderName>
  <DefaultLocale>en-US</DefaultLocale>
  <DisplayName DefaultValue="OLS for Excel"/>
  <Description DefaultValue="Find out what drives a number. Regression reports in plain words, and OLS worksheet functions. Your data stays on your computer."/>
  <IconUrl DefaultValue="https://localhost:3001/assets/icon-32.png"/>
  <HighResolutionIconUrl DefaultValue="https://localhost:3001/assets/icon-64.png"/>
  <SupportUrl DefaultValue="https://localhost:3001/support.html"/>
  <Hosts>
    <Host Name="Workbook"/>
  </Hosts>
  <!-- The pane checks the other requirement sets itself, so that an old Excel gets an explanation. -->
  <Requirements>
    <Sets DefaultMinVersion="1.1">
      <Set Name="SharedRuntime" MinVersion="1.1"/>
    </Sets>
  </Requirements>
  <DefaultSettings>
    <SourceLocation DefaultValue="https://localhost:3001/taskpane.html"/>
  </DefaultSettings>
  <Permissions>ReadWriteDocument</Permissions>
  <VersionOverrides xmlns="http://schemas.microsoft.com/office/taskpaneappversionoverrides" xsi:type="VersionOverridesV1_0">
    <Hosts>
      <Host xsi:type="Workbook">
        <Runtimes>
          <Runtime resid="Taskpane.Url" lifetime="long"/>
        </Runtimes>
        <AllFormFactors>
          <ExtensionPoint xsi:type="CustomFunctions">
            <Script>
              <SourceLocation resid="Script.Url"/>
            </Script>
            <Page>
              <SourceLocation resid="Taskpane.Url"/>
            </Page>
            <Metadata>
              <SourceLocation resid="Metadata.Url"/>
            </Metadata>
            <Namespace resid="Namespace"/>
          </ExtensionPoint>
        </AllFormFactors>
        <DesktopFormFactor>
          <GetStarted>
            <Title resid="GetStarted.Title"/>
            <Description resid="GetStarted.Description"/>
            <LearnMoreUrl resid="Help.Url"/>
          </GetStarted>
          <FunctionFile resid="Taskpane.Url"/>
          <ExtensionPoint xsi:type="PrimaryCommandSurface">
            <OfficeTab id="TabHome">
              <Group id="Ols.Group">
                <Label resid="Group.Label"/>
                <Icon>
                  <bt:Image size="16" resid="Icon.16"/>
                  <bt:Image size="32" resid="Icon.32"/>
                  <bt:Image size="80" resid="Icon.80"/>
                </Icon>
                <Control xsi:type="Button" id="Ols.Button">
                  <Label resid="Button.Label"/>
                  <Supertip>
                    <Title resid="Button.Label"/>
                    <Description resid="Button.Tip"/>
                  </Supertip>
                  <Icon>
                    <bt:Image size="16" resid="Icon.16"/>
                    <bt:Image size="32" resid="Icon.32"/>
                    <bt:Image size="80" resid="Icon.80"/>
                  </Icon>
                  <Action xsi:type="ShowTaskpane">
                    <SourceLocation resid="Taskpane.Url"/>
                  </Action>
                </Control>
              </Group>
            </OfficeTab>
          </ExtensionPoint>
          <ExtensionPoint xsi:type="ContextMenu">
            <OfficeMenu id="ContextMenuCell">
              <Control xsi:type="Button" id="Ols.MenuItem">
                <Label resid="Button.Label"/>
                <Supertip>
                  <Title resid="Button.Label"/>
                  <Description resid="Button.Tip"/>
                </Supertip>
                <Icon>
                  <bt:Image size="16" resid="Icon.16"/>
                  <bt:Image size="32" resid="Icon.32"/>
                  <bt:Image size="80" resid="Icon.80"/>
                </Icon>
                <Action xsi:type="ShowTaskpane">
                  <SourceLocation resid="Taskpane.Url"/>
                </Action>
              </Control>
            </OfficeMenu>
          </ExtensionPoint>
        </DesktopFormFactor>
      </Host>
    </Hosts>
    <Resources>
      <bt:Images>
        <bt:Image id="Icon.16" DefaultValue="https://localhost:3001/assets/icon-16.png"/>
        <bt:Image id="Icon.32" DefaultValue="https://localhost:3001/assets/icon-32.png"/>
        <bt:Image id="Icon.80" DefaultValue="https://localhost:3001/assets/icon-80.png"/>
      </bt:Images>
      <bt:Urls>
        <bt:Url id="Taskpane.Url" DefaultValue="https://localhost:3001/taskpane.html"/>
        <bt:Url id="Script.Url" DefaultValue="https://localhost:3001/taskpane.js"/>
        <bt:Url id="Metadata.Url" DefaultValue="https://localhost:3001/functions.json"/>
        <bt:Url id="Help.Url" DefaultValue="https://localhost:3001/index.html"/>
      </bt:Urls>
      <bt:ShortStrings>
        <bt:String id="Namespace" DefaultValue="OLS"/>
        <bt:String id="Group.Label" DefaultValue="OLS"/>
        <bt:String id="Button.Label" DefaultValue="Regression"/>
        <bt:String id="GetStarted.Title" DefaultValue="OLS for Excel is ready"/>
      </bt:ShortStrings>
      <bt:LongStrings>
        <bt:String id="Button.Tip" DefaultValue="Find out what drives a number in your table, and write a report on a new sheet."/>
        <bt:String id="GetStarted.Description" DefaultValue="Click a cell in your data, then choose Regression on the Home tab. Or type =OLS. in a cell to see the functions."/>
      </bt:LongStrings>
    </Resources>
  </VersionOverrides>
</OfficeApp>
