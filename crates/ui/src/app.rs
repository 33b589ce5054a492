//! The stack of open screens.

use std::time::Duration;

use crate::error::Result;
use crate::frame::Frame;
use crate::input::Input;
use crate::screen::{Flow, Screen, Ui};
use crate::screens::{self, Title};
use crate::session::{NewGame, Start};

/// The whole program, less its painter. Times are counted from when the program began.
pub struct App {
    ui: Ui,
    screens: Vec<Box<dyn Screen>>,
}

impl App {
    /// Begins at a screen.
    pub fn new(ui: Ui, first: Box<dyn Screen>) -> Self {
        Self { ui, screens: vec![first] }
    }

    /// With no screen yet.
    pub fn idle(ui: Ui) -> Self {
        Self { ui, screens: Vec::new() }
    }

    /// Opens a screen over any others.
    pub fn open(&mut self, screen: Box<dyn Screen>) {
        self.screens.push(screen);
    }

    /// What the screens share, to start one with or to warn of something.
    pub fn ui_mut(&mut self) -> &mut Ui {
        &mut self.ui
    }

    /// What the screens share.
    pub fn ui(&self) -> &Ui {
        &self.ui
    }

    /// Whether any screen is left.
    pub fn is_running(&self) -> bool {
        !self.screens.is_empty()
    }

    /// Passes an input to the top screen.
    ///
    /// # Errors
    /// If the program cannot go on. Call [`quit`](Self::quit) even so.
    pub fn input(&mut self, input: Input, now: Duration) -> Result<()> {
        self.ui.now = now;
        let Some(top) = self.screens.last_mut() else { return Ok(()) };
        let flow = top.input(input, &mut self.ui)?;
        self.follow(flow)?;
        self.tick(now)
    }

    /// Lets the top screen do a short slice of its work.
    ///
    /// # Errors
    /// As for [`input`](Self::input).
    pub fn tick(&mut self, now: Duration) -> Result<()> {
        self.ui.now = now;
        while let Some(top) = self.screens.last_mut() {
            match top.tick(&mut self.ui)? {
                Flow::Stay => break,
                flow => self.follow(flow)?,
            }
        }
        Ok(())
    }

    /// How soon the next tick is wanted, if nothing happens before. While it is zero there is work to
    /// do, so tick for as long as a frame can wait.
    pub fn timeout(&self) -> Option<Duration> {
        self.screens.last()?.timeout(&self.ui)
    }

    /// What to paint.
    pub fn frame(&self) -> Frame {
        let mut frame = Frame::default();
        self.screens.last().inspect(|top| top.show(&mut frame, &self.ui));
        frame
    }

    /// Closes every screen, even if one fails to.
    ///
    /// # Errors
    /// If one does, as when a log cannot be finished.
    pub fn quit(&mut self) -> Result<()> {
        let closed: Vec<_> =
            self.screens.drain(..).rev().map(|mut it| it.close(&mut self.ui)).collect();
        closed.into_iter().collect()
    }

    fn follow(&mut self, flow: Flow) -> Result<()> {
        if matches!(flow, Flow::Close | Flow::Fail(_) | Flow::Replace(_))
            && let Some(mut top) = self.screens.pop()
        {
            top.close(&mut self.ui)?;
        }
        match flow {
            Flow::Open(screen) | Flow::Replace(screen) => self.screens.push(screen),
            Flow::Restart(screen) => self.quit().map(|()| self.screens.push(screen))?,
            Flow::Title => {
                self.quit()?;
                let new = NewGame { content: self.ui.content.clone(), ..NewGame::default() };
                self.screens.push(Box::new(Title::new(new, &mut self.ui)));
            }
            Flow::TakeOver(log) => match screens::start(Start::TakeOver(log), &mut self.ui) {
                Ok(screen) => self.screens.push(screen),
                Err(error) => self.ui.warnings.push(error.to_string()),
            },
            Flow::Fail(error) if self.screens.is_empty() => return Err(error),
            Flow::Fail(error) => self.ui.warnings.push(error.to_string()),
            Flow::Quit => self.quit()?,
            Flow::Stay | Flow::Close => {}
        }
        Ok(())
    }
}
